// One process for all, so that each browser starts once.
import './demo.js';
import './demo-files.js';
import './demo-tools.js';
import './demo-touch.js';
import './docs.js';
import './fiber.js';
import './picture.js';
