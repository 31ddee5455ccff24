// An app that logs its pointer events. World (x, y) is drawn at (200 + 50 x, 200 - 50 y).
import { Canvas, useFrame } from '@react-three/fiber';
import { Raypick } from 'raypick/fiber';
import { StrictMode, useLayoutEffect, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { Matrix4, Ray } from 'three';

window.log = [];

// Only three.js's own Raycaster calls this, so the count tells which one is at work.
window.stockTests = 0;
const { intersectTriangle } = Ray.prototype;
Ray.prototype.intersectTriangle = function (...args) {
  window.stockTests++;
  return intersectTriangle.apply(this, args);
};

function handlers(name, stops = false) {
  const note = (kind) => (event) => {
    if (stops) event.stopPropagation();
    const part = event.instanceId ?? event.index;
    window.log.push(`${kind} ${name}${part === undefined ? '' : ` ${part}`}`);
  };
  return { onClick: note('click'), onPointerOver: note('over'), onPointerOut: note('out') };
}

function Box({ name, stops, ...props }) {
  return (
    <mesh {...handlers(name, stops)} {...props}>
      <boxGeometry />
      <meshNormalMaterial />
    </mesh>
  );
}

function Row() {
  const mesh = useRef();
  useLayoutEffect(() => {
    for (let i = 0; i < 3; i++)
      mesh.current.setMatrixAt(i, new Matrix4().setPosition(2 * i - 2, 0, 0));
  }, []);
  return (
    <instancedMesh ref={mesh} args={[undefined, undefined, 3]} {...handlers('row')}>
      <boxGeometry />
      <meshNormalMaterial />
    </instancedMesh>
  );
}

function Drawn() {
  useFrame(() => requestAnimationFrame(() => (window.drawn = true)));
}

function App() {
  const [switched, setSwitched] = useState(false);
  useLayoutEffect(() => void (window.setSwitched = setSwitched), []);
  return (
    <Canvas
      orthographic
      frameloop="demand"
      camera={{ zoom: 50, position: [0, 0, 10] }}
      raycaster={{ params: { Points: { threshold: 0.2 } } }}
      onPointerMissed={() => window.log.push('missed')}
    >
      {switched && <Raypick />}
      <Drawn />
      <Box name="glass" position={[-2, 2, 0]} />
      <Box name="behind glass" position={[-2, 2, -2]} />
      <Box name="wall" position={[0, 2, 0]} stops />
      <Box name="behind wall" position={[0, 2, -2]} />
      <Box name="hit box" position={[2, 2, 0]} visible={false} />
      <Row />
      <group position={[-2, -2, 0]} {...handlers('group')}>
        <Box name="child" />
      </group>
      <Box name="deaf" position={[0, -2, 0]} raycast={() => null} />
      <points position={[2, -2, 0]} {...handlers('points')}>
        <bufferGeometry>
          <bufferAttribute
            attach="attributes-position"
            args={[new Float32Array([1, 0, 0, 0, 0, 0]), 3]}
          />
        </bufferGeometry>
      </points>
    </Canvas>
  );
}

createRoot(document.getElementById('root')).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
