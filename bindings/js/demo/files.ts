// Reads dropped files with three.js's loaders.
import * as THREE from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { prepare, Refusal } from './prepare.js';

type Reader = (file: File, beside: readonly File[]) => Promise<THREE.Object3D>;

function surface(geometry: THREE.BufferGeometry): THREE.Material {
  const vertexColors = geometry.hasAttribute('color');
  return new THREE.MeshStandardMaterial({
    color: vertexColors ? 0xffffff : 0x9fb0c8,
    roughness: 0.55,
    side: THREE.DoubleSide,
    flatShading: true,
    vertexColors,
  });
}

function dots(geometry: THREE.BufferGeometry): THREE.Material {
  const vertexColors = geometry.hasAttribute('color');
  const size = geometry.attributes['position'].count < 10000 ? 5 : 2;
  return new THREE.PointsMaterial({ size, sizeAttenuation: false, vertexColors });
}

/** Its buffers and textures come from the files dropped with it, never from the network. */
const readGltf: Reader = async (file, beside) => {
  const urls = new Map(beside.map((other) => [other.name, URL.createObjectURL(other)]));
  const manager = new THREE.LoadingManager().setURLModifier((url) => {
    if (/^(data|blob):/.test(url)) return url;
    const name = decodeURIComponent(url.slice(url.lastIndexOf('/') + 1));
    const found = urls.get(name);
    if (!found && !/\.(png|jpe?g|webp|avif)$/i.test(name))
      throw new Refusal(`It needs ${name}. Choose or drop both files together.`);
    return found ?? 'data:,';
  });
  try {
    const loader = new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder);
    return (await loader.parseAsync(await file.arrayBuffer(), '')).scene;
  } finally {
    for (const url of urls.values()) URL.revokeObjectURL(url);
  }
};

const readers: Partial<Record<string, Reader>> = {
  glb: readGltf,
  gltf: readGltf,
  async obj(file) {
    const text = await file.text();
    // The loader takes a file for a cloud only if it names no object, group or material.
    const isCloud = !/^[ \t]*[flp]\s/m.test(text);
    const model = new OBJLoader().parse(
      isCloud ? text.replace(/^[ \t]*(o|g|usemtl)\b.*/gm, '') : text,
    );
    for (const child of model.children) {
      const { geometry } = child as Partial<THREE.Mesh>;
      if (!geometry) continue;
      if (child instanceof THREE.Mesh) child.material = surface(geometry);
      if (child instanceof THREE.Points) child.material = dots(geometry);
    }
    return model;
  },
  async stl(file) {
    const geometry = new STLLoader().parse(await file.arrayBuffer());
    return new THREE.Mesh(geometry, surface(geometry));
  },
  async ply(file) {
    const header = (await file.slice(0, 65536).text()).split('end_header')[0];
    const declared = (element: string): number =>
      Number(new RegExp(`element ${element} (\\d+)`).exec(header)?.[1] ?? 0);
    const geometry = new PLYLoader().parse(await file.arrayBuffer());
    // The loader stops without a word where a text file does.
    const corners = (geometry.index ?? geometry.attributes['position']).count;
    if (corners < (3 * declared('face') || declared('vertex'))) throw new Error('cut short');
    return declared('face') > 0
      ? new THREE.Mesh(geometry, surface(geometry))
      : new THREE.Points(geometry, dots(geometry));
  },
};

const formatOf = ({ name }: File): string =>
  /\.(glb|gltf|obj|stl|ply)$/.exec(name.toLowerCase())?.[1] ?? '';

/** A loader's own exceptions speak of its code, not of the file. */
function reasonFor(error: unknown, file: File): string {
  if (error instanceof Refusal) return error.message;
  const compression = /DRACO|KTX2/.exec(String(error))?.[0];
  if (compression) return `It uses ${compression} compression, which this demo does not read.`;
  return `It is damaged, cut short, or not really ${formatOf(file).toUpperCase()}.`;
}

/** The first model among the files, named after its file. What it throws is fit to be shown. */
export async function readModel(files: readonly File[]): Promise<THREE.Object3D> {
  const file = files.find(formatOf) ?? files[0];
  try {
    const reader = readers[formatOf(file)];
    if (!reader) throw new Refusal('This demo reads glTF, OBJ, STL and PLY.');
    const model = await reader(file, files);
    prepare(model);
    model.name = file.name;
    return model;
  } catch (cause) {
    throw new Error(`${file.name} was not opened. ${reasonFor(cause, file)}`, { cause });
  }
}
