// Fits the Markdown pages, which are written to be read in the repository, into the manual.
import { basename, extname } from 'node:path';
import { Comment, CommentTag, Converter, JSX, ReflectionKind, Renderer } from 'typedoc';
import { SECTIONS } from './contents.js';
import { listOptions } from './options.js';

const PAGE_ORDER = Object.values(SECTIONS).flat();
const IMAGES = ['.png', '.svg'];
/** These exports are also ordinary words of the pages, so only a call is a link. */
const AMBIGUOUS = ['max', 'size', 'tensor'];

const pageOrder = new Map();

/** A page is named by its first heading, and filed under its section. */
function nameAndFile(_context, page) {
  const file = basename(page.name);
  const section = Object.keys(SECTIONS).find((name) => SECTIONS[name].includes(file)) ?? 'Guides';
  pageOrder.set(page, PAGE_ORDER.includes(file) ? PAGE_ORDER.indexOf(file) : PAGE_ORDER.length);
  page.name = /^# (.+)/.exec(page.content[0].text)?.[1] ?? file;
  page.comment = new Comment([], [new CommentTag('@category', [{ kind: 'text', text: section }])]);
}

/** The manual holds no source files, so a link to one becomes its text. */
function unlinkSources(parts, project) {
  parts.forEach((part, index) => {
    if (part.kind !== 'relative-link' || part.target === undefined) return;
    const target = project.files.resolve(part.target, project);
    if (typeof target !== 'string' || IMAGES.includes(extname(target))) return;
    const opening = parts.findLast(
      ({ kind, text }, at) => at < index && kind === 'text' && text.includes('['),
    );
    opening.text = opening.text.replace(/\[([^[]*)$/, '$1');
    parts[index - 1].text = parts[index - 1].text.replace(/\]\($/, '');
    parts[index + 1].text = parts[index + 1].text.replace(/^\)/, '');
    parts[index] = { kind: 'text', text: '' };
  });
}

/** Inline code that names an export, or calls it, links to its page of the reference. */
function linkExports(parts, project) {
  parts.forEach((part, index) => {
    const [, name, call] =
      (part.kind === 'code' && /^`(?:new )?(\w+)(\(.*\))?`$/.exec(part.text)) || [];
    const target = project.children.find((child) => child.name === name);
    const isInLinkOrHeading = /(\[[^\]]*|(^|\n)#[^\n]*)$/.test(parts[index - 1]?.text ?? '');
    if (!target || isInLinkOrHeading || (AMBIGUOUS.includes(name) && !call)) return;
    parts[index] = { kind: 'inline-tag', tag: '@linkcode', text: part.text.slice(1, -1), target };
  });
}

/** Pages in reading order; then functions and classes, ahead of the types that serve them. */
function rankOf(item) {
  if (item.isDocument()) return pageOrder.get(item);
  return item.kindOf([ReflectionKind.Interface, ReflectionKind.TypeAlias]) ? 1 : 0;
}

/** TypeScript needs the special overloads first. A reader needs the main one, which has the errors. */
function leadWithMainOverload({ project }) {
  const isMain = ({ comment }) => (comment?.getTag('@throws') ? 1 : 0);
  for (const { signatures } of project.getReflectionsByKind(ReflectionKind.FunctionOrMethod)) {
    signatures?.sort((a, b) => isMain(b) - isMain(a));
  }
}

const linkToDemo = (context) =>
  JSX.createElement('a', { class: 'demo-link', href: context.relativeURL('../') }, 'Try the demo');

export function load(app) {
  app.renderer.hooks.on('sidebar.begin', linkToDemo);
  app.converter.on(Converter.EVENT_CREATE_DOCUMENT, nameAndFile);
  app.converter.on(Converter.EVENT_RESOLVE_END, leadWithMainOverload);
  app.renderer.on(Renderer.EVENT_BEGIN, ({ project }) => {
    for (const parts of [project.readme, ...project.documents.map(({ content }) => content)]) {
      unlinkSources(parts, project);
      linkExports(parts, project);
    }
    project.getReflectionsByKind(ReflectionKind.FunctionOrMethod).forEach(listOptions);
    for (const { children } of project.categories) children.sort((a, b) => rankOf(a) - rankOf(b));
  });
}
