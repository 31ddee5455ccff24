import { useThree } from '@react-three/fiber';
import { useLayoutEffect } from 'react';
import { Raycaster } from './raycaster.js';

/**
 * Put it in a react-three-fiber `<Canvas>`, or in a portal, and the pointer events there use
 * raypick's Raycaster. It draws nothing.
 */
export function Raypick(): null {
  const raycaster = useThree((state) => state.raycaster);
  useLayoutEffect(() => {
    // Changed in place, it keeps its settings, and all who hold it have the new one.
    const stock = Object.getPrototypeOf(raycaster) as object;
    Object.setPrototypeOf(raycaster, Raycaster.prototype);
    return () => {
      Object.setPrototypeOf(raycaster, stock);
    };
  }, [raycaster]);
  return null;
}
