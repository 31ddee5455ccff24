// Connects the page's controls to the tools, and to the opening of files.
import { useTool } from './input.js';
import { open, openFiles } from './opening.js';
import * as page from './page.js';
import { sampleModel } from './sample.js';
import { onModelChange } from './stage.js';
import { tools } from './tools/index.js';

let tool = tools[0];

function choose(index: number): void {
  tool.clear();
  tool.stop?.();
  tool = tools[index];
  page.showTool(index, tool);
  useTool(tool);
  tool.start?.();
  tool.clear();
}

const clear = (): void => {
  tool.clear();
};

onModelChange(() => {
  tool.start?.();
  tool.clear();
});

page.listTools(tools, choose);
page.clearButton.addEventListener('click', clear);

addEventListener('keydown', ({ key, ctrlKey, metaKey, altKey }) => {
  if (ctrlKey || metaKey || altKey) return;
  if (/^[1-9]$/.test(key) && Number(key) <= tools.length) choose(Number(key) - 1);
  if (key === 'Escape' && !page.dismissError()) clear();
});

// The hints are for whatever was used last.
document.body.classList.toggle('touch', matchMedia('(pointer: coarse)').matches);
addEventListener('pointerdown', ({ pointerType }) => {
  document.body.classList.toggle('touch', pointerType === 'touch');
});

page.fileInput.addEventListener('change', () => {
  const files = Array.from(page.fileInput.files ?? []);
  // Or choosing the same file again would be no change.
  page.fileInput.value = '';
  void openFiles(files);
});

for (const type of ['dragover', 'dragleave', 'drop'] as const) {
  addEventListener(type, (event) => {
    event.preventDefault();
    document.body.classList.toggle('dropping', type === 'dragover');
    if (type === 'drop') void openFiles(Array.from(event.dataTransfer?.files ?? []));
  });
}

choose(0);
void open(sampleModel(), 1.6);
