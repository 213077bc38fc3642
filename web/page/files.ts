/** Taking in files, dropped or picked. They are read in the browser, and go nowhere else. */
import { isScene, unposed, type Choices, type Files } from "./choices.js";

/** What the user means the files for. */
export type Role = "model" | "motion" | "sssMap";

const MOST_FILES = 5000;

/** The earlier a kind of file stands here, the likelier it is the one meant. */
const models = [/\.vrm$/i, /\.gl(b|tf)$/i, /\.obj$/i, /\.(fbx|dae|stl|ply)$/i];
const companions = /\.(png|jpe?g|webp|tga|bmp|ktx2|mtl|bin)$/i;
const motions = /\.(vrma|bvh)$/i;

async function gather(entry: FileSystemEntry, files: Map<string, Blob>): Promise<void> {
  if (entry.name.startsWith(".")) return;
  if (files.size === MOST_FILES) {
    throw new Error(`That is over ${MOST_FILES} files. Drop only the model and its textures.`);
  }
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => {
      (entry as FileSystemFileEntry).file(resolve, reject);
    });
    files.set(entry.fullPath.slice(1), file);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
    if (batch.length === 0) return;
    for (const child of batch) await gather(child, files);
  }
}

export function picked(list: Iterable<File>): Files {
  return new Map([...list].map((file) => [file.name, file]));
}

/** Folders keep their paths. */
export async function dropped(transfer: DataTransfer): Promise<Files> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return picked(transfer.files);
  const files = new Map<string, Blob>();
  for (const entry of entries) await gather(entry, files);
  return files;
}

async function findModel(files: Files): Promise<string | undefined> {
  const names = [...files.keys()].sort();
  for (const name of names.filter(isScene)) {
    if ((await files.get(name)?.slice(0, 65536).text())?.includes('"objects"')) return name;
  }
  const known = models.flatMap((kind) => names.filter((name) => kind.test(name)));
  // The library tells formats by their content, and says why if it reads none.
  return known[0] ?? names.find((name) => !companions.test(name) && !motions.test(name));
}

/** Puts files where the model looks for those that it lacks. */
function placeBeside({ files, model }: Choices, more: Files): Files {
  const folder = model.slice(0, model.lastIndexOf("/") + 1);
  return new Map([...files, ...[...more].map(([name, file]) => [folder + name, file] as const)]);
}

/** A model starts afresh, and anything else joins the files that are there. */
export async function adopt(
  files: Files,
  role: Role,
  now: Choices,
  mayLackFiles: boolean,
): Promise<Partial<Choices>> {
  const names = [...files.keys()];
  const [first] = names;
  if (first === undefined) return {};
  const joined = { files: new Map([...now.files, ...files]) };
  if (role === "sssMap") return { ...joined, sssMap: first };

  const model = await findModel(files);
  const motion = names.find((name) => motions.test(name)) ?? (role === "motion" ? (model ?? first) : "");
  const moving = motion ? ({ motion, clip: "", time: 0, product: "animate" } as const) : {};
  if (motion && (model === undefined || role === "motion")) return { ...joined, ...moving };
  if (model === undefined) {
    if (mayLackFiles) return { files: placeBeside(now, files) };
    throw new Error("There is no model among those files. Textures come together with their model.");
  }
  const style = now.style === "none" ? "" : now.style;
  // A scene brings its own look, and may name the files that are there.
  const plain = { ...joined, style: "", strategy: "", light: undefined } as const;
  return { ...unposed, files, model, style, ...(isScene(model) ? plain : {}), ...moving };
}
