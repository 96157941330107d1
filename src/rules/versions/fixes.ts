import type { Attribute } from '../../hcl/syntax.ts';
import { installedModules } from '../../module/call-tree.ts';
import type { Declaration, Module } from '../../module/module.ts';
import { blocksOfType, requirementBlocks, type Placed } from '../../module/providers.ts';
import type { ConfigFile } from '../../module/workspace.ts';
import type { Edit, Fix } from '../finding.ts';
import { locked, type Provider } from './requirements.ts';
import { terraformVersionOf } from './terraform-version.ts';

/** Allows the releases that should not break: before 1.0, only patches. */
function constraintFor(version: string): string {
  const [major, minor] = version.split('.');
  return version.includes('-') ? version : major === '0' ? `~> ${version}` : `~> ${major}.${minor}`;
}

function insertion({ path: file, text }: ConfigFile, at: number, inserted: string, end = at): Edit {
  return { file, start: at, end, text: text.includes('\r\n') ? inserted.replaceAll('\n', '\r\n') : inserted };
}

const indent = (lines: string, by: string): string => lines.replace(/^/gm, by);
const indentAt = ({ text }: ConfigFile, at: number): string =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', at) + 1, at + 1))![0];

/** Adds lines at the end of a block. Nothing, for a block on one line that has an argument. */
function appendTo({ file, block }: Placed, lines: string): Edit | undefined {
  const outer = indentAt(file, block.start);
  const before = file.text.slice(block.start, block.end - 1);
  if (!before.includes('\n') && block.attributes.length) return undefined;
  return insertion(
    file,
    block.start + before.trimEnd().length,
    `\n${indent(lines, `${outer}  `)}\n${outer}`,
    block.end - 1,
  );
}

/** Adds `version` after the attribute or object item that spans to `end`. */
function versionAfter(file: ConfigFile, { start, end }: { start: number; end: number }, constraint: string): Edit {
  const startsLine = !file.text.slice(file.text.lastIndexOf('\n', start) + 1, start).trim();
  const rest = /^[ \t]*,?[ \t]*(?:(?:#|\/\/)[^\r\n]*)?(?=\r?\n)/.exec(file.text.slice(end, end + 300));
  if (!startsLine || !rest) return insertion(file, end, `, version = "${constraint}"`);
  return insertion(file, end + rest[0].length, `\n${indentAt(file, start)}version = "${constraint}"`);
}

function fixOf(constraint: string, edit: Edit | undefined): Fix[] | undefined {
  return edit && !edit.file.endsWith('.json') ? [{ title: `Require version ${constraint}`, edits: [edit] }] : undefined;
}

export function providerFix(module: Module, provider: Provider): Fix[] | undefined {
  const lock = locked(module, provider);
  if (!lock) return undefined;
  const constraint = constraintFor(lock.version);
  const { entry, use, name } = provider;
  if (entry) {
    const { value } = entry.attribute;
    const last = value.kind === 'object' ? value.items.at(-1) : undefined;
    const edit = last
      ? versionAfter(entry.file, { start: last.key.start, end: last.value.end }, constraint)
      : insertion(entry.file, value.start + 1, ` version = "${constraint}" `);
    return fixOf(constraint, edit);
  }
  const lines = `${name} = {\n  source  = "${lock.source}"\n  version = "${constraint}"\n}`;
  const [required] = requirementBlocks(module);
  if (required) return fixOf(constraint, appendTo(required, lines));
  const block = `required_providers {\n${indent(lines, '  ')}\n}`;
  const [terraform] = blocksOfType(module, 'terraform');
  return fixOf(
    constraint,
    (terraform && appendTo(terraform, block)) ?? insertion(use!.file, 0, `terraform {\n${indent(block, '  ')}\n}\n\n`),
  );
}

export function terraformFix(module: Module, place: Placed): Fix[] | undefined {
  const version = terraformVersionOf(module);
  if (!version) return undefined;
  const line = `required_version = "${constraintFor(version)}"`;
  const edit = place.block.type === 'terraform' ? appendTo(place, line) : undefined;
  return fixOf(constraintFor(version), edit ?? insertion(place.file, 0, `terraform {\n  ${line}\n}\n\n`));
}

/** The lock file has no modules, but `terraform init` records the versions that it installed. */
export function moduleFix(module: Module, call: Declaration, source: Attribute): Fix[] | undefined {
  const version = installedModules(module).get(call.name)?.version;
  if (!version || !/^\d+\.\d+\.[\w.+-]+$/.test(version)) return undefined;
  const edit = versionAfter(module.fileOf(call, source), source, constraintFor(version));
  return edit.text.startsWith(',') ? undefined : fixOf(constraintFor(version), edit);
}
