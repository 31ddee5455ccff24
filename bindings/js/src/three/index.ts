export { Raycaster } from './raycaster.js';
export type { PickerFilter } from './filtering.js';
export type { Intersection, Target } from './intersection.js';
export { Picker } from './picker.js';
export type { Section } from './section.js';
export type { Selected } from './selected.js';
export type { PickerOptions, Renderer } from './tracker.js';
export type { Pointer } from './view.js';
export type { ThreeVolume } from './volume.js';
