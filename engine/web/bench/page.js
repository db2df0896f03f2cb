// Compares the engine with Canvas 2D inside a page. Both must produce a complete frame in a canvas.

/**
 * @typedef {Record<string, (...args: number[]) => number> & { memory: WebAssembly.Memory }} Exports
 * @typedef {{ context: CanvasRenderingContext2D, prepareFrame: (frame: number) => () => void }} BenchCase
 */

const [WIDTH, HEIGHT] = [1920, 1080];
const [ROUND_COUNT, BATCH_SIZE] = [5, 12];
// Rounding errors accumulate under overlapping translucent sprites, so a few channels may differ by more.
const [CHANNEL_TOLERANCE, MAX_MISMATCH_FRACTION] = [8, 0.001];

class Bench {
  /** @param {Exports} wasm */
  constructor(wasm) {
    this.wasm = wasm;
    this.address = wasm.bench_new();
  }

  /**
   * @param {string} name
   * @param {number[]} args
   */
  callExport(name, ...args) {
    return this.wasm[`bench_${name}`](this.address, ...args) >>> 0;
  }

  /**
   * Calls the export `name` with `index`, and returns a copy of the words that it outputs.
   * @param {string} name
   * @param {number} index
   */
  readOutput(name, index) {
    const start = this.callExport(name, index) / 4;
    const words = new Int32Array(this.wasm.memory.buffer);
    return words.slice(start + 1, start + 1 + words[start]);
  }

  /** @param {[string, string]} file Its path, and its bytes in base 64. */
  addFile([path, base64]) {
    const name = new TextEncoder().encode(path);
    const bytes = Uint8Array.fromBase64(base64);
    const address = this.callExport("allocate_input", name.length + bytes.length);
    new Uint8Array(this.wasm.memory.buffer, address).set(name);
    new Uint8Array(this.wasm.memory.buffer, address + name.length).set(bytes);
    this.callExport("add_file", name.length);
  }

  /** @param {number} index */
  createBitmap(index) {
    const words = this.readOutput("get_image", index);
    return createImageBitmap(new ImageData(new Uint8ClampedArray(words.buffer, 4), words[0]));
  }
}

/** @param {CanvasRenderingContext2DSettings} settings */
function createContext(settings) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", settings));
}

/**
 * @param {Bench} bench
 * @returns {BenchCase}
 */
function createEngineCase(bench) {
  const context = createContext({ alpha: false, willReadFrequently: true });
  const draw = () => {
    const start = bench.callExport("draw_frame");
    const bytes = new Uint8ClampedArray(bench.wasm.memory.buffer, start, 4 * WIDTH * HEIGHT);
    context.putImageData(new ImageData(bytes, WIDTH), 0, 0);
  };
  return { context, prepareFrame: (frame) => (bench.callExport("seek_frame", frame), draw) };
}

/**
 * @param {Bench} bench
 * @param {ImageBitmap[]} bitmaps
 * @param {boolean} alpha
 * @returns {BenchCase}
 */
function createCanvasCase(bench, bitmaps, alpha) {
  const context = createContext({ alpha, willReadFrequently: true });
  context.imageSmoothingEnabled = false;
  /** @param {Int32Array} blits */
  const draw = (blits) => {
    context.globalCompositeOperation = "copy";
    context.drawImage(bitmaps[blits[0]], blits[1], blits[2]);
    context.globalCompositeOperation = "source-over";
    for (let index = 3; index < blits.length; index += 3) {
      context.drawImage(bitmaps[blits[index]], blits[index + 1], blits[index + 2]);
    }
  };
  return { context, prepareFrame: (frame) => draw.bind(null, bench.readOutput("get_blits", frame)) };
}

/**
 * @param {BenchCase} benchCase
 * @param {number} frame
 */
function measureFrame({ context, prepareFrame }, frame) {
  const draw = prepareFrame(frame);
  const start = performance.now();
  draw();
  // A canvas only queues its commands until something reads it.
  context.getImageData(0, 0, 1, 1);
  return performance.now() - start;
}

/** @param {BenchCase[]} cases */
function checkFramesMatch(cases) {
  const [first, ...others] = cases.map((benchCase) => {
    measureFrame(benchCase, 0);
    return benchCase.context.getImageData(0, 0, WIDTH, HEIGHT).data;
  });
  for (const other of others) {
    const mismatchCount = other.filter((byte, index) => Math.abs(byte - first[index]) > CHANNEL_TOLERANCE).length;
    if (mismatchCount > MAX_MISMATCH_FRACTION * WIDTH * HEIGHT) throw new Error(`the frames differ in ${mismatchCount} bytes`);
  }
}

/**
 * Returns each case's median time. Batches are interleaved, and the first frame of each is discarded.
 * @param {BenchCase[]} cases
 */
function measureInterleaved(cases) {
  const times = cases.map(() => /** @type {number[]} */ ([]));
  for (let round = 0; round < ROUND_COUNT; round++) {
    for (const [index, benchCase] of cases.entries()) {
      const batch = Array.from({ length: BATCH_SIZE }, (_, step) => measureFrame(benchCase, round * BATCH_SIZE + step));
      times[index].push(...batch.slice(1));
    }
  }
  return times.map((sample) => sample.toSorted((a, b) => a - b)[sample.length >> 1]);
}

/**
 * Returns the frame times in milliseconds of the engine and of the fastest Canvas 2D configuration.
 * @param {[string, string][]} files
 * @param {number} spriteCount
 */
export async function measureWorkload(files, spriteCount) {
  const { instance } = await WebAssembly.instantiateStreaming(fetch("bench/isoframe_web_bench.wasm"));
  const bench = new Bench(/** @type {Exports} */ (instance.exports));
  files.forEach((file) => bench.addFile(file));
  const length = bench.callExport("load_workload", spriteCount, ROUND_COUNT * BATCH_SIZE);
  const bitmaps = await Promise.all(Array.from({ length }, (_, index) => bench.createBitmap(index)));
  const cases = [createEngineCase(bench), createCanvasCase(bench, bitmaps, false), createCanvasCase(bench, bitmaps, true)];
  checkFramesMatch(cases);
  bench.callExport("restore_workload");
  const [engine, ...canvases] = measureInterleaved(cases);
  return { engine, canvas: Math.min(...canvases) };
}
