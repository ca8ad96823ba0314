// Draws a studio's picture on a canvas: with the screen shader, or on the CPU.
import type { ScreenKind } from "../protocol";
import type { Module, Pointer } from "./module";

export interface Screen {
  readonly kind: "webgl" | "2d";
  readonly canvas: OffscreenCanvas;
  /** False if it can draw no more. */
  draw(studio: Pointer): boolean;
  free(): void;
}

/** The picture is in Display P3 only if both kinds of screen can show that. */
export function usableColorSpace(wanted: PredefinedColorSpace): PredefinedColorSpace {
  const in2d = "colorSpace" in ImageData.prototype;
  const inGl =
    typeof WebGL2RenderingContext === "undefined" ||
    "drawingBufferColorSpace" in WebGL2RenderingContext.prototype;
  return in2d && inGl ? wanted : "srgb";
}

/** Software GL runs the shader ten times slower than the engine's own vectors do. */
function isSoftware(gl: WebGL2RenderingContext): boolean {
  const names = gl.getExtension("WEBGL_debug_renderer_info");
  const renderer = gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER) as string;
  return /SwiftShader|llvmpipe|softpipe|Basic Render/.test(renderer);
}

function glScreen(
  module: Module,
  canvas: OffscreenCanvas,
  colorSpace: PredefinedColorSpace,
  evenSoftware: boolean,
): Screen | null {
  const gl = canvas.getContext("webgl2", {
    alpha: false,
    antialias: false,
    depth: false,
    failIfMajorPerformanceCaveat: !evenSoftware,
  });
  if (!gl || (!evenSoftware && isSoftware(gl))) return null;
  gl.drawingBufferColorSpace = colorSpace;
  const context = module.GL.registerContext(gl, { majorVersion: 2 });
  module.GL.makeContextCurrent(context);
  const screen = module._web_gl_screen_new();
  const release = () => {
    module.GL.deleteContext(context);
    // A browser allows only a few contexts, and is slow to collect them.
    gl.getExtension("WEBGL_lose_context")?.loseContext();
  };
  if (!screen) {
    release();
    return null;
  }
  return {
    kind: "webgl",
    canvas,
    draw(studio) {
      module.GL.makeContextCurrent(context);
      return !gl.isContextLost() && Boolean(module._web_gl_screen_draw(screen, studio));
    },
    free() {
      module.GL.makeContextCurrent(context);
      module._scu_gl_screen_free(screen);
      release();
    },
  };
}

function cpuScreen(
  module: Module,
  canvas: OffscreenCanvas,
  colorSpace: PredefinedColorSpace,
): Screen | null {
  const context = canvas.getContext("2d", { alpha: false, colorSpace });
  if (!context) return null;
  const screen = module._scu_screen_new();
  const heap = module.wasmMemory.buffer;
  return {
    kind: "2d",
    canvas,
    draw(studio) {
      const patch = module._web_screen_draw(screen, studio);
      const [x = 0, y = 0, width = 0, height = 0] = new Int32Array(heap, patch, 4);
      if (width > 0 && height > 0) {
        // An ImageData may not lie in shared memory.
        const rgba = new Uint8ClampedArray(heap, patch + 16, width * height * 4).slice();
        context.putImageData(new ImageData(rgba, width, height, { colorSpace }), x, y);
      }
      module._free(patch);
      return true;
    },
    free() {
      module._scu_screen_free(screen);
    },
  };
}

/** Null if that kind cannot be had. A canvas that was tried for WebGL may then take no other. */
export function makeScreen(
  module: Module,
  canvas: OffscreenCanvas,
  kind: ScreenKind,
  colorSpace: PredefinedColorSpace,
): Screen | null {
  return kind === "2d"
    ? cpuScreen(module, canvas, colorSpace)
    : glScreen(module, canvas, colorSpace, kind === "webgl");
}
