import { unreadable } from '../analysis/disk.ts';

/** Throws a failure to read a command's input again, in plain words. */
export const readFailure =
  (file: string) =>
  (error: NodeJS.ErrnoException): never => {
    if (!error.syscall) throw error;
    throw new Error(`${file} ${error.code === 'EISDIR' ? 'is a folder' : unreadable(error).reason}.`);
  };
