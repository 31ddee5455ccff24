// Starts the demo, or says why it cannot run.
import { showFailure } from './page.js';

if (!document.createElement('canvas').getContext('webgl2')) {
  showFailure('This demo draws with WebGL 2, which this browser does not offer or has turned off.');
} else {
  import('./app.js').catch((error: unknown) => {
    showFailure(`This demo could not start. ${error instanceof Error ? error.message : ''}`);
  });
}
