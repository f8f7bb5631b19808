import { Refusal } from '../refusal';

export async function fetchFile(url: string): Promise<Response> {
  const response = await fetch(url).catch(() => undefined);
  if (response?.ok) return response;
  const cause = response ? `The server answered ${response.status}.` : 'The server did not answer.';
  throw new Refusal(`The sample could not be loaded. ${cause}`);
}

export async function fetchJson<T>(url: string): Promise<T> {
  return (await (await fetchFile(url)).json()) as T;
}
