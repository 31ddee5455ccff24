import { choice, number, options, record } from './arguments.js';
import { struct } from './call.js';
import { writePlanes } from './filter.js';
import { RP, rp_box, rp_vec3, rp_volume } from './generated/abi.js';
import { setF64, setU32 } from './runtime.js';
import { writeNumbers, type Mat4Like, type Vec3Like } from './values.js';

/** In world space. It includes its surface. */
export type Volume =
  /** `transform` turns and places the box. */
  | { kind: 'box'; min: Vec3Like; max: Vec3Like; transform?: Mat4Like }
  | { kind: 'sphere'; centre: Vec3Like; radius: number }
  /** `from` and `to` are the centres of its two half spheres. */
  | { kind: 'capsule'; from: Vec3Like; to: Vec3Like; radius: number }
  /** Each `[a, b, c, d]` keeps `ax + by + cz + d >= 0`. They need not close. */
  | { kind: 'planes'; planes: ArrayLike<ArrayLike<number>> };

const kinds = {
  box: { code: RP.VOLUME_BOX, keys: ['kind', 'min', 'max', 'transform'] },
  sphere: { code: RP.VOLUME_SPHERE, keys: ['kind', 'centre', 'radius'] },
  capsule: { code: RP.VOLUME_CAPSULE, keys: ['kind', 'from', 'to', 'radius'] },
  planes: { code: RP.VOLUME_PLANES, keys: ['kind', 'planes'] },
};

/** @internal */
export function writeVolume(volume: Volume): number {
  record(volume, 'a volume');
  const { code, keys } = choice(volume.kind, 'kind', kinds);
  options(volume, "this volume's fields", keys);
  const address = struct(rp_volume.SIZEOF);
  setU32(address, rp_volume.kind, code);
  switch (volume.kind) {
    case 'box':
      writeNumbers(address + rp_volume.box + rp_box.min, volume.min, 3, 'min');
      writeNumbers(address + rp_volume.box + rp_box.max, volume.max, 3, 'max');
      if (volume.transform !== undefined) {
        writeNumbers(address + rp_volume.transform, volume.transform, 16, 'transform');
      }
      break;
    case 'sphere':
      writeNumbers(address + rp_volume.centre, volume.centre, 3, 'centre');
      setF64(address, rp_volume.radius, number(volume.radius, 'radius'));
      break;
    case 'capsule':
      writeNumbers(address + rp_volume.ends, volume.from, 3, 'from');
      writeNumbers(address + rp_volume.ends + rp_vec3.SIZEOF, volume.to, 3, 'to');
      setF64(address, rp_volume.radius, number(volume.radius, 'radius'));
      break;
    case 'planes':
      setU32(address, rp_volume.planes, writePlanes(volume.planes, 'planes'));
      setU32(address, rp_volume.plane_count, volume.planes.length);
  }
  return address;
}
