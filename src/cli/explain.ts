import * as fs from 'node:fs';
import path from 'node:path';
import { isFolder } from '../analysis/disk.ts';
import { Files } from '../analysis/files.ts';
import { relativePath } from '../analysis/paths.ts';
import { placeOf } from '../analysis/positions.ts';
import { Evidence } from '../logs/evidence.ts';
import { explain as explainEvidence } from '../logs/explain.ts';
import { messageOf } from '../logs/finding.ts';
import { fileChunks } from '../logs/read/file.ts';
import { renderReport } from '../logs/report.ts';
import type { Location } from '../module/files.ts';
import { readFailure } from './read-failure.ts';

export interface ExplainOptions {
  format: 'text' | 'json';
  config?: string;
  source?: string;
}

/** `terradelve explain`. Gives the exit status. */
export async function explain(log: string, { format, config = '.', source }: ExplainOptions): Promise<number> {
  for (const folder of [config, source ?? '.'])
    if (!isFolder(fs, folder)) throw new Error(`${folder} is not a folder.`);
  const { workspace } = new Files(fs).snapshot();
  if (config !== '.' && workspace.module(path.resolve(config)).paths.length === 0)
    console.error(`terradelve: ${config} holds no Terraform files.`);
  const evidence = await Evidence.of(log === '-' ? process.stdin : fileChunks(log)).catch(readFailure(log));
  const sources = [source ?? config, '.'].map((folder) => path.resolve(folder));
  const findings = explainEvidence(evidence, { workspace, config: path.resolve(config), sources });

  const file = (name: string): string => relativePath('.', name);
  const position = (location: Location): { file: string; line: number; column: number } => {
    const { line, character } = placeOf(location, workspace).range.start;
    return { file: file(location.file), line: line + 1, column: character + 1 };
  };
  if (format === 'text') {
    const place = (location: Location): string => Object.values(position(location)).join(':');
    process.stdout.write(renderReport(findings, { log: log === '-' ? 'input' : log, file, place }));
  } else {
    const entries = findings.map((finding) => {
      const { kind, severity, line, resource, culprit, suspects, provider, frame, places } = finding;
      return {
        ...{ kind, severity, line, resource, culprit, suspects, provider },
        frame: frame && {
          file: frame.isLocal ? file(frame.file) : frame.file,
          line: frame.line,
          function: frame.function,
        },
        message: messageOf(finding),
        places: places.map(({ location, message }) => ({ ...position(location), message })),
      };
    });
    console.log(JSON.stringify({ findings: entries }, null, 2));
  }
  return findings.some(({ severity }) => severity !== 'info') ? 1 : 0;
}
