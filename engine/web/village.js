// The WebAssembly module, and the copy of its frames to a canvas.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => number} village_new
 * @property {(village: number, milliseconds: number, x: number, y: number) => void} village_advance_time
 * @property {(village: number, x: number, y: number) => number} village_handle_click
 * @property {(village: number, width: number, height: number) => number} village_draw_frame
 */

export class Village {
  /** @param {string} url */
  static async load(url) {
    const { instance } = await WebAssembly.instantiateStreaming(fetch(url));
    return new Village(/** @type {Exports} */ (instance.exports));
  }

  /** @param {Exports} wasm */
  constructor(wasm) {
    this.wasm = wasm;
    this.address = wasm.village_new();
    if (!this.address) throw new Error("loading the village failed");
  }

  /**
   * Advances the simulation. (x, y) is the direction of the pressed arrow keys.
   * @param {number} milliseconds
   * @param {number} x
   * @param {number} y
   */
  advanceTime(milliseconds, x, y) {
    this.wasm.village_advance_time(this.address, milliseconds, x, y);
  }

  /**
   * Returns the ID of the character at a pixel. If there is none, returns -1 and the hero walks there.
   * @param {number} x
   * @param {number} y
   */
  handleClick(x, y) {
    return this.wasm.village_handle_click(this.address, x, y);
  }

  /** @param {CanvasRenderingContext2D} context */
  drawFrame(context) {
    const { width, height } = context.canvas;
    if (width === 0 || height === 0) return;
    const pixels = this.wasm.village_draw_frame(this.address, width, height) >>> 0;
    if (!pixels) throw new Error(`the canvas size ${width}x${height} is too large`);
    // Drawing may have grown the memory, which detaches every older view of it.
    const bytes = new Uint8ClampedArray(this.wasm.memory.buffer, pixels, 4 * width * height);
    context.putImageData(new ImageData(bytes, width, height), 0, 0);
  }
}
