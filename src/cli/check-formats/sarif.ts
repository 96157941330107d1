import { readFileSync } from 'node:fs';
import { version } from '../../../package.json';
import { allRules } from '../../analysis/all-rules.ts';
import type { CheckResult } from '../../analysis/check.ts';
import type { Place } from '../../analysis/positions.ts';
import { pageOf } from '../../analysis/rule-pages.ts';
import { reported } from './report.ts';

const levels = { error: 'error', warning: 'warning', info: 'note', hint: 'note' };

function physicalLocation(place: Place): object {
  const { file, line, column, endLine, endColumn } = reported(place);
  return {
    artifactLocation: { uri: file.split('/').map(encodeURIComponent).join('/') },
    region: { startLine: line, startColumn: column, endLine, endColumn },
  };
}

/** In a SARIF message, `[text](target)` is a link. */
const plain = (text: string): object => ({ text: text.replace(/\[([^[\]]*)\](?=\()/g, '\\[$1\\]') });

/** The first paragraph of a rule's page, without its links. Jenkins adds it to each message, so it must be short. */
function helpFor(rule: string): { text: string } {
  const [, paragraph] = readFileSync(pageOf(rule), 'utf8').split(/\r?\n\r?\n/);
  return { text: paragraph!.replace(/\[([^[\]]+)\]\([\w./#-]+\)/g, '$1') };
}

export function render({ diagnostics, failures }: CheckResult): string {
  const rules = allRules.map(({ id, summary }) => ({
    id,
    shortDescription: { text: summary },
    fullDescription: { text: summary },
    help: helpFor(id),
  }));
  const results = diagnostics.map((diagnostic) => ({
    ruleId: diagnostic.rule,
    level: levels[diagnostic.severity],
    message: plain(diagnostic.message),
    locations: [{ physicalLocation: physicalLocation(diagnostic) }],
    relatedLocations: diagnostic.related.map((place, id) => ({
      id,
      physicalLocation: physicalLocation(place),
      message: plain(place.message),
    })),
  }));
  const run = {
    tool: { driver: { name: 'Terradelve', version, rules } },
    invocations: [{ executionSuccessful: failures.length === 0 }],
    columnKind: 'utf16CodeUnits',
    results,
  };
  const log = { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] };
  return `${JSON.stringify(log, null, 2)}\n`;
}
