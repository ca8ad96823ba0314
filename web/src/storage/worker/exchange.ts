// Files on their way in from the painter, and out to them.
import { unzipRaw } from "unzipit";
import { nameOf, parentOf, temporaryFolder } from "../places";
import { ChosenFile } from "./chosen-file";
import { Inode, type Volume } from "./volume";
import type { ZipEntry } from "./zip";

async function makeFolders(volume: Volume, path: string): Promise<void> {
  if (volume.find(path)) return;
  await makeFolders(volume, parentOf(path));
  await volume.makeFolder(path);
}

export async function makeTemporaryFolder(volume: Volume): Promise<string> {
  const path = `${temporaryFolder}/${crypto.randomUUID()}`;
  await volume.makeFolder(path);
  return path;
}

/** The files in a ZIP that holds paintings. Anything else is for the engine to read, or refuse. */
export async function openBackup(file: File): Promise<ZipEntry[] | undefined> {
  if (!/\.zip$/i.test(file.name)) return undefined;
  const archive = await unzipRaw(file).catch(() => undefined);
  /* This leaves out folders, hidden files, and names that would lead out of the backup. */
  const files = archive?.entries.filter(({ name }) => !/(^|\/)(\.|\/|$)/.test(name));
  if (!files?.some(({ name }) => /\.scumble$/i.test(name))) return undefined;
  const entries = [];
  for (const entry of files) entries.push({ name: entry.name, blob: await entry.blob() });
  return entries;
}

/** Gives the path at which the engine finds a file, or a backup as a folder. */
export async function place(volume: Volume, file: File, backup?: ZipEntry[]): Promise<string> {
  const top = `${await makeTemporaryFolder(volume)}/${file.name}`;
  for (const { name, blob } of backup ?? [{ name: "", blob: file }]) {
    const path = name ? `${top}/${name}` : top;
    await makeFolders(volume, parentOf(path));
    await volume.create(path, new ChosenFile(blob));
  }
  return top;
}

/** The files at and under some paths, with each path's own name as the top of theirs. */
export async function gather(volume: Volume, tops: string[]): Promise<ZipEntry[]> {
  const entries = [];
  for (const top of tops) {
    for (const [path, entry] of volume.tree(top)) {
      if (entry instanceof Inode && !nameOf(path).startsWith("."))
        entries.push({
          name: path.slice(parentOf(top).length + 1),
          blob: await entry.contents.snapshot(),
        });
    }
  }
  return entries;
}
