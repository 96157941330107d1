import * as vscode from 'vscode';
import { findImplementation } from '../../provider/go/implementation.ts';
import { providerModules } from './workspace.ts';

export const configurationFiles = { scheme: 'file', pattern: '**/*.{tf,tofu}' };

/** From the type in a block's header to the provider's Go code, when that is in the workspace. */
async function locate(document: vscode.TextDocument, position: vscode.Position): Promise<vscode.Location[]> {
  const { parseFile } = await import('../../hcl/parse.ts');
  const offset = document.offsetAt(position);
  const block = parseFile(document.getText()).blocks.find(
    ({ labels: [type] }) => type && type.start <= offset && offset <= type.end,
  );
  const typeName = block?.labels.length === 2 ? block.labels[0]!.name : '';
  if (!block || !/^\w+_\w+$/.test(typeName)) return [];
  const places = await Promise.all(
    (await providerModules()).map((module) => findImplementation(module, typeName, block.type)),
  );
  return places
    .flat()
    .map(({ file, line }) => new vscode.Location(vscode.Uri.file(file), new vscode.Position(line, 0)));
}

export const implementations = { provideDefinition: locate, provideImplementation: locate };
