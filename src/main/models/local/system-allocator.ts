import { basename, dirname, join } from 'node:path'

const RTLD_NOW = 0x2
const RTLD_DEEPBIND = 0x8
const RTLD_NODELETE = 0x1000

const dlopen = process.dlopen.bind(process)

/**
 * On Linux, Electron replaces malloc for the whole process with Chromium's, which crashes on an aligned block above
 * 1 GiB. A 4B model's weights are one such block. llama.cpp allocates and frees all of its buffers in libggml-base, so
 * that library is loaded first and bound to the C library's own malloc. Call this before `getLlama`.
 */
export function bindSystemAllocator(): void {
  if (process.platform !== 'linux') return
  // Which build is used (CPU, Vulkan or CUDA) is only known when its addon loads.
  process.dlopen = (module, path, ...flags) => {
    if (basename(path) === 'llama-addon.node') {
      // C++ objects pass between libraries, so `new` and `delete` must stay with Chromium's malloc.
      loadLibrary('libstdc++.so.6', RTLD_NOW)
      loadLibrary(join(dirname(path), 'libggml-base.so'), RTLD_NOW | RTLD_DEEPBIND)
    }
    dlopen(module, path, ...flags)
  }
}

function loadLibrary(path: string, flags: number): void {
  try {
    dlopen({ exports: {} }, path, flags | RTLD_NODELETE)
  } catch {
    // Node always objects that this is not an addon. RTLD_NODELETE keeps it loaded all the same.
  }
}
