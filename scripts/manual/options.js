// Shows a function's options on its own page, where readers look for them.
import { Comment, ReflectionKind } from 'typedoc';

/** The interfaces that a parameter's type is made of, seen through constraints and unions. */
function interfacesOf(type, signature) {
  if (type?.types) return type.types.flatMap((member) => interfacesOf(member, signature));
  if (type?.type !== 'reference') return [];
  const constraint = signature.typeParameters?.find(({ name }) => name === type.name)?.type;
  if (constraint) return interfacesOf(constraint, signature);
  if (type.reflection?.kindOf(ReflectionKind.Interface)) return [type.reflection];
  return interfacesOf(type.reflection?.type, signature);
}

function listItem({ name, comment }) {
  const indented = Comment.cloneDisplayParts(comment?.summary ?? []).map((part) => ({
    ...part,
    text: part.text.replaceAll('\n', '\n  '),
  }));
  return [{ kind: 'text', text: `\n- **\`${name}\`**: ` }, ...indented];
}

/** An option that several overloads share is listed under the first. */
export function listOptions({ signatures = [] }) {
  const listed = new Set();
  for (const signature of signatures) {
    const parameter = signature.parameters?.find(({ name }) => name === 'options');
    const options = interfacesOf(parameter?.type, signature)
      .flatMap(({ children = [] }) => children)
      .filter(({ name }) => !listed.has(name) && listed.add(name));
    if (options.length === 0) continue;
    parameter.comment ??= new Comment();
    parameter.comment.summary.push({ kind: 'text', text: '\n' }, ...options.flatMap(listItem));
  }
}
