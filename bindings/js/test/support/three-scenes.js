// Seeded three.js scenes with every kind of object, and seeded changes to them.
import * as THREE from 'three';
import { Line2 } from 'three/addons/lines/Line2.js';
import { LineGeometry } from 'three/addons/lines/LineGeometry.js';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';

const sides = [THREE.FrontSide, THREE.BackSide, THREE.DoubleSide];

const material = (random) => new THREE.MeshBasicMaterial({ side: random.oneOf(sides) });

function shape(random) {
  const geometry = random.oneOf([
    () => new THREE.BoxGeometry(1.5, 1, 2, 2, 2, 2),
    () => new THREE.SphereGeometry(1, 12, 8),
    () => new THREE.TorusKnotGeometry(0.8, 0.25, 40, 6),
    () => new THREE.IcosahedronGeometry(1, 1),
    // Large enough to be scanned in place before it is copied.
    () => new THREE.SphereGeometry(1, 40, 20),
    () => new THREE.CylinderGeometry(0.5, 1, 2, 10, 4),
  ])();
  return geometry.setAttribute('uv1', geometry.attributes.uv.clone());
}

function place(random, object, mirror = false) {
  object.position.set(...random.point(3));
  object.rotation.set(...random.point(3));
  object.scale.set(...random.point(0.4).map((value) => 0.9 + value));
  if (mirror) object.scale.x *= -1;
  object.updateMatrix();
  return object;
}

const matrix = (random) => place(random, new THREE.Object3D()).matrix;

/** Positions as glTF optimisers leave them: interleaved, or in normalised integers. */
function packed(random) {
  const geometry = shape(random).scale(0.6, 0.6, 0.6);
  const { position } = geometry.attributes;
  const attribute = random.chance(0.5)
    ? new THREE.InterleavedBufferAttribute(
        new THREE.InterleavedBuffer(new Float32Array(5 * position.count), 5),
        3,
        2,
      )
    : new THREE.BufferAttribute(new Int16Array(3 * position.count), 3, true);
  for (let i = 0; i < position.count; i++)
    attribute.setXYZ(i, position.getX(i), position.getY(i), position.getZ(i));
  return geometry.setAttribute('position', attribute);
}

function withMorphs(random, geometry) {
  geometry.morphTargetsRelative = random.chance(0.5);
  geometry.morphAttributes.position = [0, 1].map((axis) => {
    const target = geometry.attributes.position.clone();
    target.array = target.array.map(
      (value, i, all) =>
        (geometry.morphTargetsRelative ? 0 : value) +
        (i % 3 === axis ? 0.5 * Math.sin(2 * all[i + 1]) : 0),
    );
    return target;
  });
  return geometry;
}

function skinned(random) {
  const geometry = random.chance(0.5) ? withMorphs(random, shape(random)) : shape(random);
  const { position } = geometry.attributes;
  const [joints, weights] = [[], []];
  for (let i = 0; i < position.count; i++) {
    const upper = Math.round(255 * THREE.MathUtils.smoothstep(position.getY(i), -1, 1));
    joints.push(0, 1, 0, 0);
    weights.push(255 - upper, upper, 0, 0);
  }
  geometry.setAttribute('skinIndex', new THREE.Uint8BufferAttribute(joints, 4));
  geometry.setAttribute('skinWeight', new THREE.Uint8BufferAttribute(weights, 4, true));
  const mesh = place(random, new THREE.SkinnedMesh(geometry, material(random)));
  const bones = [new THREE.Bone().translateY(-1), new THREE.Bone().translateY(1)];
  mesh.add(bones[0].add(bones[1])).bind(new THREE.Skeleton(bones));
  return mesh;
}

function instanced(random) {
  const materials = random.chance(0.5) ? material(random) : sides.map(() => material(random));
  const mesh = new THREE.InstancedMesh(new THREE.CylinderGeometry(0.3, 0.5, 1, 6), materials, 12);
  for (let i = 0; i < mesh.count; i++) mesh.setMatrixAt(i, matrix(random));
  return mesh;
}

function batched(random) {
  const mesh = new THREE.BatchedMesh(12, 2000, 6000, material(random));
  const shapes = [new THREE.BoxGeometry(), new THREE.SphereGeometry(0.6, 8, 6)].map((each) =>
    mesh.addGeometry(each),
  );
  for (let i = 0; i < 8; i++)
    mesh.setMatrixAt(mesh.addInstance(random.oneOf(shapes)), matrix(random));
  mesh.deleteInstance(2);
  return mesh;
}

function sprite(random) {
  const sizeAttenuation = random.chance(0.8);
  const object = new THREE.Sprite(
    new THREE.SpriteMaterial({ rotation: random.next(), sizeAttenuation }),
  );
  object.center.set(random.next(), random.next());
  return object;
}

export const makers = {
  plain: (random) => new THREE.Mesh(shape(random), material(random)),
  packed: (random) => new THREE.Mesh(packed(random), material(random)),
  morphed: (random) => new THREE.Mesh(withMorphs(random, shape(random)), material(random)),
  grouped(random) {
    const box = new THREE.BoxGeometry(2, 2, 2, 2, 1, 3);
    const geometry = random.chance(0.5) ? box : box.toNonIndexed();
    return new THREE.Mesh(
      geometry,
      geometry.groups.map(() => material(random)),
    );
  },
  skinned,
  instanced,
  batched,
  sprite,
};

/** A random walk, of few vertices or many, with an index or none. */
function trail(random) {
  const count = random.oneOf([20, 1500, 5000]);
  const at = new THREE.Vector3();
  const step = () => new THREE.Vector3(...random.point(4 / Math.sqrt(count)));
  const geometry = new THREE.BufferGeometry().setFromPoints(
    Array.from({ length: count }, () => at.add(step()).clone()),
  );
  if (random.chance(0.5)) geometry.setIndex(Array.from({ length: count }, (_, i) => count - 1 - i));
  return geometry;
}

const dots = (random) =>
  new THREE.PointsMaterial(
    random.chance(0.5) ? { size: random.between(1, 30), sizeAttenuation: false } : { size: 0.3 },
  );

/** What the Picker meets by pixels, and Raycaster by thresholds. */
export const thinMakers = {
  points: (random) => new THREE.Points(trail(random), dots(random)),
  line: (random) => new THREE.Line(trail(random)),
  loop: (random) => new THREE.LineLoop(trail(random)),
  segments: (random) => new THREE.LineSegments(trail(random)),
  wide(random) {
    const geometry = new LineGeometry().setPositions([0, 1, 2, 3].flatMap(() => random.point(2)));
    const material = new LineMaterial({ linewidth: 0.3, worldUnits: true });
    return new Line2(geometry, material);
  },
};

/** What only a Raycaster knows of: objects that decide for themselves. */
export const customMakers = {
  levels(random) {
    const levels = [makers.plain(random), makers.grouped(random)];
    return levels.reduce((lod, level, i) => lod.addLevel(level, 13 * i), new THREE.LOD());
  },
  own(random) {
    const object = makers.plain(random).add(makers.plain(random));
    const stops = random.chance(0.5);
    object.raycast = ({ ray }, hits) => {
      const point = ray.at(12.5, new THREE.Vector3());
      if (point.x > 0) hits.push({ distance: 12.5, point, object });
      return !stops;
    };
    return object;
  },
  shifted(random) {
    const object = makers.plain(random);
    object.getVertexAttribute = object.getVertexPosition = function (...args) {
      const name = args.length === 3 ? args.shift() : 'position';
      return args[1]
        .fromBufferAttribute(this.geometry.attributes[name], args[0])
        .multiplyScalar(0.7);
    };
    return object;
  },
};

const allMakers = { ...makers, ...thinMakers, ...customMakers };

function add(random, root, kind) {
  const object = place(random, allMakers[kind](random), random.chance(0.25));
  object.userData.kind = kind;
  const parent = random.chance(0.3) ? place(random, new THREE.Group(), random.chance(0.25)) : root;
  if (parent !== root) root.add(parent);
  parent.add(object);
}

export function randomScene(random, kinds = Object.keys(makers)) {
  const root = new THREE.Scene();
  for (const kind of kinds) add(random, root, kind);
  return root;
}

function squash({ attributes: { position } }, factor) {
  for (let i = 0; i < position.count; i++) position.setY(i, factor * position.getY(i));
  position.needsUpdate = true;
}

function changeInstances(random, object) {
  if (object.isInstancedMesh) {
    object.count = 6 + random.below(7);
    const moved = random.chance(0.5) ? 1 : object.count;
    for (let i = 0; i < moved; i++) object.setMatrixAt(i, matrix(random));
    object.instanceMatrix.needsUpdate = true;
  } else {
    object.setVisibleAt(3 + random.below(5), random.chance(0.5));
    object.setMatrixAt(random.below(2), matrix(random));
    object.setGeometryIdAt(random.below(2), random.below(2));
  }
}

function changeGeometry(random, object) {
  const { geometry } = object;
  random.oneOf([
    () => squash(geometry, random.between(0.7, 1)),
    () => geometry.setDrawRange(3 * random.below(6), random.oneOf([Infinity, 90, 4500])),
    () => {
      geometry.index?.array.reverse();
      if (geometry.index) geometry.index.needsUpdate = true;
    },
    () => (object.geometry = geometry.clone()),
  ])();
}

/** Does to each object something that an application might do between two frames. */
export function changeScene(random, root) {
  const objects = [];
  root.traverse((object) => object.userData.kind && objects.push(object));
  for (const object of objects) {
    object.morphTargetInfluences?.forEach((_, i, all) => (all[i] = random.next()));
    object.skeleton?.bones[1].rotation.set(...random.point(0.7));
    if (object.isInstancedMesh || object.isBatchedMesh) changeInstances(random, object);
    else if (object.geometry && !object.isSprite && !object.isLine2 && random.chance(0.5))
      changeGeometry(random, object);
    random.oneOf([
      () => place(random, object),
      () => root.add(object),
      () => (object.visible = random.chance(0.6)),
      () => object.layers.set(random.chance(0.7) ? 0 : 31),
      () => object.isMesh && (random.oneOf([object.material].flat()).side = random.oneOf(sides)),
      () => {
        object.removeFromParent();
        add(random, root, object.userData.kind);
      },
    ])();
  }
}
