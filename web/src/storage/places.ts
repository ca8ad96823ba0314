// The engine's folders that the storage worker keeps.

export const root = "/storage";
/** What is in it is gone at the next start. */
export const temporaryFolder = `${root}/temporary`;
export const galleryFolder = `${root}/data/scumble/gallery`;

/** For the engine's environment. */
export const storageFolders = {
  XDG_DATA_HOME: `${root}/data`,
  XDG_CONFIG_HOME: `${root}/config`,
  XDG_CACHE_HOME: temporaryFolder,
  TMPDIR: temporaryFolder,
};

export function parentOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/"));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}
