import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { runGo, type Go } from './tools.ts';

/** A line of SDKv2 or the framework that calls into a provider. */
export interface HandlerCall {
  operation: string;
  file: string;
  line: number;
}

const sdkCall = (name: string): string => `r\\.${name}(?:Context|WithoutTimeout)?`;

/** What each library package calls, by operation. Found by their text, so that any version will do. */
const callees: Record<string, Record<string, string>> = {
  'helper/schema': {
    configure: 'p\\.Configure(?:Func|ContextFunc|Provider)',
    create: sdkCall('Create'),
    read: sdkCall('Read'),
    update: sdkCall('Update'),
    delete: sdkCall('Delete'),
    import: 'r\\.Importer\\.State(?:Context)?',
    plan: 'customizeDiff|schema\\.StateFunc|schema\\.DiffSuppressFunc',
  },
  'helper/customdiff': { plan: 'f|cond' },
  'internal/fwserver': {
    configure: 's\\.Provider\\.Configure',
    create: 'req\\.Resource\\.Create',
    read: 'req\\.(?:Resource|DataSource)\\.Read',
    update: 'req\\.Resource\\.Update',
    delete: 'req\\.Resource\\.Delete',
    import: 'resourceWithImportState\\.ImportState',
    plan: 'resourceWithModifyPlan\\.ModifyPlan|planModifier\\.PlanModify\\w+',
    open: 'req\\.EphemeralResource\\.Open',
  },
};

const packages = [
  'sdk/v2/helper/schema',
  'sdk/v2/helper/customdiff',
  'sdk/helper/schema',
  'sdk/helper/customdiff',
  'framework/internal/fwserver',
];

export const isPluginLibrary = (file: string): boolean =>
  /[/\\]hashicorp[/\\]terraform-plugin-[a-z-]+[@/\\]/.test(file);

/** Stepping in at one of these lines lands in the provider's handler, whatever its name and wherever it is. */
export async function findHandlerCalls(go: Go, mainFolder: string): Promise<HandlerCall[]> {
  const names = packages.map((name) => `github.com/hashicorp/terraform-plugin-${name}`);
  const offline = { ...go, env: { ...go.env, GOPROXY: 'off' } };
  const folders = (await runGo(offline, mainFolder, ['list', '-e', '-find', '-f', '{{.Dir}}', ...names]))
    .split('\n')
    .filter(Boolean);
  const found: HandlerCall[] = [];
  for (const folder of folders) {
    const patterns = Object.entries(callees[folder.split(path.sep).slice(-2).join('/')] ?? {}).map(
      ([operation, callee]) => [operation, new RegExp(`^\\t[^/"]*?(?<![\\w.])(?:${callee})\\(`)] as const,
    );
    const files = (await readdir(folder))
      .filter((name) => /(?<!_test|testing)\.go$/.test(name))
      .map((name) => path.join(folder, name));
    for (const [file, text] of await Promise.all(
      files.map(async (file) => [file, await readFile(file, 'utf8')] as const),
    )) {
      text.split('\n').forEach((code, index) => {
        for (const [operation, pattern] of patterns)
          if (pattern.test(code)) found.push({ operation, file, line: index + 1 });
      });
    }
  }
  return found;
}
