import { runBatch } from '../batch/run.ts';
import { runPowerShell } from '../powershell/run.ts';
import { runShell } from '../shell/run.ts';
import { flat, type Text } from '../text.ts';
import type { Process, Trace } from '../trace.ts';

/** A step has a shell of its own. It matters only if it may run Terraform, or leave files or variables for a later one. */
const HAS_BEARING =
  /terra(?:form|grunt)|tofu|(?<![a-z])tf|-var|\.(?:sh|bash|bat|cmd|env)\b|_(?:ENV|OUTPUT)\b|\b(?:make|bash|sh|cp|mv|ln|rsync)\b/i;

/** Runs a step's script, if the program of this name is a shell that we know. */
export function runInShell(trace: Trace, shell: string, source: Text, process: Process): void {
  if (!HAS_BEARING.test(flat(source))) return;
  if (shell === 'sh' || shell === 'bash') runShell(trace, { source }, process, shell);
  else if (shell === 'cmd') runBatch(trace, source, process);
  else if (shell === 'pwsh') runPowerShell(trace, source, process, 'standard');
  else if (shell === 'powershell') runPowerShell(trace, source, process, 'legacy');
}
