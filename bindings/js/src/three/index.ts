export { Raycaster } from './raycaster.js';
export type { PickerFilter } from './filtering.js';
export type { Intersection, Target } from './intersection.js';
export { Picker, type PickerOptions, type Renderer } from './picker.js';
export type { Selected } from './selected.js';
export type { Pointer } from './view.js';
export type { ThreeVolume } from './volume.js';
