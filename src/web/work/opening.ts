// Files, folders and zips that the user opens or drops.
import { Unzip, UnzipInflate } from "fflate";
import type { Files } from "../engine/protocol";
import { decodeText, findMods, isPlan, starterMod, TEXT_FILE } from "./layout.js";
import type { Project } from "./work";

export const MAX_TEXT_MB = 2;
export const MAX_ZIP_MB = 20;
const MAX_FILES = 500;
const ZIP_CHUNK_BYTES = 8192;
const HIDDEN = /(^|\/)(\.|__MACOSX\/)/;

export interface Source {
  path: string;
  file: File;
}

/** Gathers text files, within the limits. */
class Intake {
  files: Files = {};
  leftOut: string[] = [];
  private bytes = 0;
  private count = 0;

  wants(path: string) {
    if (path.endsWith("/") || HIDDEN.test(path)) return false;
    if (!TEXT_FILE.test(path)) this.leftOut.push(path);
    else if (++this.count > MAX_FILES) throw new Error(`That is more than ${MAX_FILES} files. Open one mod at a time.`);
    return TEXT_FILE.test(path);
  }

  reserve(path: string, bytes: number) {
    this.bytes += bytes;
    if (this.bytes > MAX_TEXT_MB * 1e6) {
      throw new Error(`${path} is too large: the workbench opens ${MAX_TEXT_MB} MB of text in all.`);
    }
  }

  async add(path: string, blob: Blob) {
    this.files[path] = decodeText(new Uint8Array(await blob.arrayBuffer()));
  }

  /** A zip's own word on its sizes is not taken: it is unpacked in small pieces, which are counted. */
  async addZip(zip: File) {
    if (zip.size > MAX_ZIP_MB * 1e6) throw new Error(`${zip.name} is too large: a zip may have ${MAX_ZIP_MB} MB.`);
    const entries = new Map<string, Uint8Array<ArrayBuffer>[]>();
    let failure: unknown;
    const unzip = new Unzip((entry) => {
      const path = entry.name.replaceAll("\\", "/").replace(/^(\.?\/)+/, "");
      if (!this.wants(path)) return;
      const pieces: Uint8Array<ArrayBuffer>[] = [];
      entries.set(path, pieces);
      entry.ondata = (error, piece) => {
        failure ??= error;
        if (piece) pieces.push(new Uint8Array(piece));
      };
      entry.start();
    });
    unzip.register(UnzipInflate);
    const bytes = new Uint8Array(await zip.arrayBuffer());
    const unpackedBytes = () => [...entries.values()].flat().reduce((sum, piece) => sum + piece.length, 0);
    for (let start = 0, counted = 0; start < bytes.length && !failure; start += ZIP_CHUNK_BYTES) {
      try {
        unzip.push(bytes.subarray(start, start + ZIP_CHUNK_BYTES), start + ZIP_CHUNK_BYTES >= bytes.length);
      } catch (error) {
        if (!(error instanceof Error && "code" in error)) throw error;
        failure = error;
      }
      const total = unpackedBytes();
      this.reserve(zip.name, total - counted);
      counted = total;
    }
    if (failure) throw new Error(`${zip.name} is damaged or encrypted. Unpack it, and open the folder.`);
    for (const [path, pieces] of entries) await this.add(path, new Blob(pieces));
  }
}

function stem(path: string) {
  return path.replace(/^.*\//, "").replace(/\.(zip|lua)$/i, "");
}

function inFolder(folder: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
}

function findPlan(files: Files) {
  return Object.keys(files).find((path) => isPlan(path, files[path] ?? ""));
}

/** Sheets, a mod.conf or a balance file that come without a mod join the present one. */
function joined(present: Project, opened: Files): Project {
  const folder = findMods(Object.keys(present.files), present.plan).findLast((mod) => !mod.endsWith(".lua"));
  const added = inFolder(folder ?? "my_mod", opened);
  const files = { ...(folder ? {} : starterMod([])), ...present.files, ...added };
  const plan = findPlan(added) ?? present.plan;
  if (present.plan && plan !== present.plan) delete files[present.plan];
  return { title: present.title, files, plan, game: present.game };
}

/** Throws an error for the user to read, if it cannot. */
export async function openSources(sources: Source[], present: Project) {
  const intake = new Intake();
  let name = "my_mod";
  for (const { path, file } of sources) {
    if (/^[^/]*\.zip$/i.test(path)) {
      name = stem(path).replace(/[^\w-]+/g, "_");
      await intake.addZip(file);
    } else if (intake.wants(path)) {
      intake.reserve(path, file.size);
      await intake.add(path, file);
    }
  }
  const paths = Object.keys(intake.files);
  if (paths.length === 0) {
    throw new Error(
      "There is no Lua, CSV or mod.conf in that. Open a mod's folder or zip; save a workbook as CSV first.",
    );
  }
  const files = "init.lua" in intake.files ? inFolder(name, intake.files) : intake.files;
  const plan = findPlan(files);
  const mods = findMods(Object.keys(files), plan);
  const isAddition = mods.length === 0;
  const project = isAddition
    ? joined(present, files)
    : { title: mods.map(stem).join(", "), files, plan, game: present.game };
  return { project, isAddition, paths, leftOut: intake.leftOut };
}

async function sourcesOfEntry(entry: FileSystemEntry): Promise<Source[]> {
  const path = entry.fullPath.slice(1);
  if (HIDDEN.test(path)) return [];
  if (entry.isFile)
    return [{ path, file: await new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends)) }];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const sources: Source[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (batch.length === 0) return sources;
    sources.push(...(await Promise.all(batch.map(sourcesOfEntry))).flat());
  }
}

export function chosenSources(files: FileList | null): Source[] {
  return [...(files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
}

async function sourcesOfHandle(handle: FileSystemHandle, path = handle.name): Promise<Source[]> {
  if (HIDDEN.test(path)) return [];
  if (handle.kind === "file") return [{ path, file: await (handle as FileSystemFileHandle).getFile() }];
  const sources: Source[] = [];
  for await (const [name, inner] of handle as FileSystemDirectoryHandle) {
    sources.push(...(await sourcesOfHandle(inner, `${path}/${name}`)));
  }
  return sources;
}

/** From file://, Chromium reads a dropped folder only through a handle. Other browsers have only entries. */
async function sourcesOfItem(item: DataTransferItem & { getAsFileSystemHandle?(): Promise<FileSystemHandle> }) {
  if (item.getAsFileSystemHandle) return sourcesOfHandle(await item.getAsFileSystemHandle());
  return sourcesOfEntry(item.webkitGetAsEntry() as FileSystemEntry);
}

export async function droppedSources({ items, files }: DataTransfer): Promise<Source[]> {
  const dropped = [...items].filter((item) => item.kind === "file");
  if (!dropped.some((item) => item.webkitGetAsEntry()?.isDirectory)) return chosenSources(files);
  return (await Promise.all(dropped.map(sourcesOfItem))).flat();
}
