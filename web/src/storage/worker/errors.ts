/** The numbers that Emscripten's C library gives these errors. */
export const errno = {
  EBADF: 8,
  EEXIST: 20,
  EINVAL: 28,
  EIO: 29,
  EISDIR: 31,
  ENAMETOOLONG: 37,
  ENOENT: 44,
  ENOSPC: 51,
  ENOTDIR: 54,
  ENOTEMPTY: 55,
  EROFS: 69,
  EXDEV: 75,
} as const;

export class FileError extends Error {
  constructor(readonly code: keyof typeof errno) {
    super(code);
  }
}

export function isNamed(error: unknown, ...names: string[]): boolean {
  return error instanceof Error && names.includes(error.name);
}

export function errnoOf(error: unknown): number {
  if (error instanceof FileError) return errno[error.code];
  return isNamed(error, "QuotaExceededError") ? errno.ENOSPC : errno.EIO;
}
