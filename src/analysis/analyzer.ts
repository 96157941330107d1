import { check, type CheckResult, type Progress } from './check.ts';
import type { Disk } from './disk.ts';
import { Files } from './files.ts';

/** The entry point of analysis. Paths are absolute. */
export class Analyzer {
  private readonly files: Files;

  constructor(disk: Disk) {
    this.files = new Files(disk);
  }

  check(targets: string[], cwd: string, progress: Progress = () => {}): Promise<CheckResult> {
    return check(this.files, targets, cwd, progress);
  }
}
