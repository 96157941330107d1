import { readFileSync } from 'node:fs';
import path from 'node:path';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { hclToJsonRequest, jsonencodeRequest, previewRequest } from '../src/server/protocol.ts';
import { LspClient, uriOf } from '../test/support/lsp.ts';
import { cli, percentile } from './measure.ts';

/** Milliseconds, by feature. */
export type Timings = Record<string, number>;

const [config, template, script] = ['module-0/part-0.tf', 'module-0/container.json.tftpl', 'plan.sh'];
/** The file, the method, and the text at whose end the cursor stands. */
const requests: Record<string, [file: string, method: string, after: string]> = {
  hover: [config, 'textDocument/hover', 'local.name_'],
  'hover on a JSON argument': [config, 'textDocument/hover', '"Resource": "${aws_'],
  'hover in a template': [template, 'textDocument/hover', '"${na'],
  'hover in a script': [script, 'textDocument/hover', "-var='serv"],
  completion: [config, 'textDocument/completion', 'var.service_0_0.'],
  'completion in a template': [template, 'textDocument/completion', '"${'],
  'completion of a path': [config, 'textDocument/completion', '${path.module}/'],
  definition: [config, 'textDocument/definition', '/container'],
  'definition in a template': [template, 'textDocument/definition', '"${na'],
  'code actions': [config, 'textDocument/codeAction', '"Version'],
  'prepare rename': [config, 'textDocument/prepareRename', 'local.name_'],
  'rename a resource': [config, 'textDocument/rename', '"aws_iam_policy" "serv'],
  'rename a variable': [config, 'textDocument/rename', 'variable "serv'],
  'rename an output': [config, 'textDocument/rename', 'output "pol'],
  'rename in a template': [template, 'textDocument/rename', '"${na'],
  preview: [config, previewRequest, 'templatefile('],
  'preview a template': [template, previewRequest, '{'],
  'convert to jsonencode()': [config, jsonencodeRequest, '"Version'],
  'convert HCL to JSON': [config, hclToJsonRequest, ''],
};

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function median(work: (round: number) => Promise<unknown>): Promise<number> {
  const samples: number[] = [];
  for (let round = 1; round <= 9; round++) samples.push(await timed(() => work(round)));
  return percentile(samples, 50);
}

/** Times the language server in a repository that `features.ts` made. */
export async function timeRequests(root: string): Promise<Timings> {
  const timings: Timings = {};
  const textOf = (name: string): string => readFileSync(path.join(root, name), 'utf8');
  let client!: LspClient;
  const type = (name: string, text: string): Promise<unknown> => client.type(path.join(root, name), text);

  timings['start the server'] = await timed(
    async () => (client = await LspClient.start(process.execPath, [cli, 'lsp'], root)),
  );
  for (const [kind, name] of Object.entries({ module: config, template, script })) {
    const text = textOf(name);
    timings[`open a ${kind}`] = await timed(() => type(name, text));
    timings[`keystroke in a ${kind}`] = await median((round) => type(name, '\n'.repeat(9 - round) + text));
  }
  for (const [feature, [name, method, after]] of Object.entries(requests)) {
    const [text, uri] = [textOf(name), uriOf(path.join(root, name))];
    const position = TextDocument.create(uri, '', 0, text).positionAt(text.indexOf(after) + after.length);
    const range = { start: position, end: position };
    const params = { textDocument: { uri }, position, range, context: { diagnostics: [] }, newName: 'renamed' };
    timings[feature] = await median(async () => {
      const answer = await client.request(method, method === hclToJsonRequest ? { text } : params);
      if (!Object.keys(answer ?? {}).length) throw new Error(`No answer to ${feature}.`);
    });
  }
  const renamed = textOf(config).replaceAll(/(?<=aws_iam_policy(?:" "|\.))service_0_0\b/g, 'renamed');
  await type(config, renamed);
  await client.until(path.join(root, config), ({ diagnostics }) =>
    diagnostics.some(({ code }) => code === 'missing-moved'),
  );
  timings['keystroke with a moved block missing'] = await median((round) => type(config, '\n'.repeat(round) + renamed));
  await client.stop();
  return timings;
}
