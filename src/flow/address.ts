/** A block's name in an address, with the instance key as Terraform prints it: `0` or `"a"`. */
export interface Step {
  name: string;
  key?: string;
}

/** A resource instance, such as `module.net["eu"].aws_subnet.private[0]`. */
export interface Address extends Step {
  modules: Step[];
  mode: 'managed' | 'data';
  type: string;
}

const name = String.raw`[\p{ID_Start}_][\p{ID_Continue}-]*`;
const key = String.raw`\d+|"(?:[^"\\\n]|\\.)*"`;
const step = new RegExp(String.raw`(${name})(?:\[(${key})\])?`, 'gu');

/** Matches an address within text, in a regular expression with the `u` flag. */
export const addressPattern = String.raw`(?:module\.${name}(?:\[(?:${key})\])?\.)*(?:data\.)?(?!module\.|data\.)${name}\.${name}(?:\[(?:${key})\])?`;

const wholeAddress = new RegExp(`^${addressPattern}$`, 'u');

export const isAddress = (text: string): boolean => wholeAddress.test(text);

/** Splits text that starts with a resource's address into that address and the number of characters it takes. */
export function leadingAddress(text: string): { address: Address; length: number } | undefined {
  const parts = [...text.matchAll(step)];
  const modules: Step[] = [];
  let at = 0;
  for (; parts[at]?.[0] === 'module' && parts[at + 1]; at += 2) {
    modules.push({ name: parts[at + 1]![1]!, key: parts[at + 1]![2] });
  }
  const mode = parts[at]?.[0] === 'data' ? 'data' : 'managed';
  const [type, last] = parts.slice(mode === 'data' ? at + 1 : at);
  if (!type || !last) return undefined;
  return {
    address: { modules, mode, type: type[1]!, name: last[1]!, key: last[2] },
    length: last.index + last[0].length,
  };
}

export const parseAddress = (text: string): Address | undefined => leadingAddress(text)?.address;

/** An instance key's own text, without its quotes and escapes. */
export const bareKey = (key: string | undefined): string | undefined =>
  key?.replace(/^"|"$/g, '').replace(/\\(["\\])/g, '$1');

const formatStep = ({ name, key }: Step): string => (key === undefined ? name : `${name}[${key}]`);

/** `module.a[0].module.b.`, or nothing for the root module. */
export const modulePrefix = (modules: Step[]): string => modules.map((call) => `module.${formatStep(call)}.`).join('');

export const formatAddress = (address: Address): string =>
  `${modulePrefix(address.modules)}${address.mode === 'data' ? 'data.' : ''}${address.type}.${formatStep(address)}`;

/** The address of the block, which all its instances share. */
export const blockAddress = (address: Address): string =>
  formatAddress({ ...address, key: undefined, modules: address.modules.map(({ name }) => ({ name })) });

/** Every instance key in the address, those of its modules included. */
export const instanceKeys = ({ modules, key }: Address): string =>
  [...modules.map((call) => call.key), key].filter(Boolean).join();

/** Names and keys within an object. `undefined` stands for any element, or for one of a set. */
export type AttributePath = (string | undefined)[];

/** Whether one path lies within the other. */
export const pathsOverlap = (a: AttributePath, b: AttributePath): boolean =>
  a.every((step, index) => step === undefined || b[index] === undefined || step === b[index]);
