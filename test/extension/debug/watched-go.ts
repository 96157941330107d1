import { chmodSync, existsSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import which from 'which';
import { scratch, writeFiles } from '../../support/scratch.ts';

/** The real `go` behind a script that notes each call, can hold a build, and installs Delve without a network. */
export function watchedGo() {
  const folder = scratch();
  const at = (name: string) => path.join(folder, name);
  const script = `#!/bin/sh
echo "$$ $*" >> '${at('calls')}'
case $1 in
  install) exec ln -sf '${which.sync('dlv')}' "$GOBIN/dlv" ;;
  build) while [ -e '${at('held')}' ]; do sleep 0.1; done ;;
esac
exec '${which.sync('go')}' "$@"
`;
  writeFiles(folder, { go: script });
  chmodSync(at('go'), 0o755);
  return {
    program: at('go'),
    /** A line for each: the process id, then the arguments. */
    calls: () => (existsSync(at('calls')) ? readFileSync(at('calls'), 'utf8') : ''),
    hold: () => writeFiles(folder, { held: '' }),
    release: () => rmSync(at('held')),
  };
}
