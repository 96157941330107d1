import { existsSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { configurationOf } from '../../debug/commands/configuration.ts';
import { addressesInSource } from '../../provider/address.ts';
import { findMainPackages, moduleFolderOf, type MainPackage } from '../../provider/go/main-package.ts';
import { usedProviders } from '../../provider/matching.ts';
import { configurationFolders, folderItem } from '../workspace.ts';
import { providerModules } from './workspace.ts';

/** Finds the provider and the configuration to debug. Where there are several, it asks once and remembers. */
export class Targets {
  constructor(private readonly memory: vscode.Memento) {}

  async forget(): Promise<void> {
    for (const key of this.memory.keys()) if (key.startsWith('debug.')) await this.memory.update(key, undefined);
  }

  /** A file that the user pointed at settles it, and so does the one being edited. */
  async provider(file = vscode.window.activeTextEditor?.document.uri.fsPath): Promise<string | undefined> {
    const modules = await providerModules();
    const module = file && moduleFolderOf(path.dirname(file));
    const mains = (module && modules.includes(module) ? [module] : modules)
      .flatMap(findMainPackages)
      .map(({ folder }) => folder);
    if (file && mains.includes(path.dirname(file))) return path.dirname(file);
    return this.choose('debug.provider', mains, "the folder of the provider's main package");
  }

  async configuration(main: MainPackage): Promise<string | undefined> {
    const key = `debug.config ${main.folder}`;
    return (
      this.remembered(key) ??
      this.choose(key, await rootModulesUsing(main), 'the folder of the Terraform configuration')
    );
  }

  private remembered(key: string): string | undefined {
    const folder = this.memory.get<string>(key);
    return folder && existsSync(folder) ? folder : undefined;
  }

  private async choose(key: string, folders: string[], what: string): Promise<string | undefined> {
    if (folders.length === 1) return folders[0];
    const remembered = this.remembered(key);
    if (
      remembered &&
      (folders.includes(remembered) || !vscode.workspace.getWorkspaceFolder(vscode.Uri.file(remembered)))
    )
      return remembered;

    const items = folders.sort().map(folderItem);
    const browse = { label: '$(folder-opened) Browse…', folder: undefined, alwaysShow: true };
    const placeHolder = folders.length ? `Choose ${what}` : `None was found in this workspace: browse to ${what}`;
    const picked = await vscode.window.showQuickPick([...items, browse], {
      title: 'Terradelve',
      placeHolder,
      ignoreFocusOut: true,
    });
    if (!picked) return undefined;
    const dialog = { title: `Choose ${what}`, canSelectFiles: false, canSelectFolders: true };
    const folder = picked.folder ?? (await vscode.window.showOpenDialog(dialog))?.[0]?.fsPath;
    if (folder) await this.memory.update(key, folder);
    return folder;
  }
}

/** The configurations that no other one calls. Those that name the provider, if any do. */
async function rootModulesUsing(main: MainPackage): Promise<string[]> {
  const folders = await configurationFolders();
  const trees = new Map(folders.map((cwd) => [cwd, configurationOf({ cwd, env: {} })]));
  const called = new Set(
    [...trees.values()].flatMap(({ modules }) => modules.slice(1).map(({ module }) => module.folder)),
  );
  const roots = folders.filter((folder) => !called.has(folder));
  const types = addressesInSource(main).map(({ type }) => type);
  const using = roots.filter((folder) =>
    usedProviders(trees.get(folder)!).some(({ address }) => types.includes(address.type)),
  );
  return using.length ? using : roots;
}
