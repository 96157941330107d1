import type { CheckResult } from '../../analysis/check.ts';
import { reported } from './report.ts';

const commands = { error: 'error', warning: 'warning', info: 'notice', hint: 'notice' };

/** Workflow commands, which GitHub Actions turns into annotations. */
export function render({ diagnostics }: CheckResult): string {
  const lines = diagnostics.map((diagnostic) => {
    const { file, line, column, endLine, endColumn } = reported(diagnostic);
    // GitHub takes columns only for a range within one line.
    const columns = line === endLine ? { col: column, endColumn } : {};
    const properties = Object.entries({ file, line, endLine, ...columns, title: diagnostic.rule })
      .map(([name, value]) => `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`)
      .join();
    const message = diagnostic.message.replace(/[%\r\n]/g, encodeURIComponent);
    return `::${commands[diagnostic.severity]} ${properties}::${message}\n`;
  });
  return lines.join('');
}
