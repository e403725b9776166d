// Compiled ahead of better-sqlite3. An "experimental" addon has its finalizers run inside garbage
// collection, where Electron 33 aborts as soon as one releases a reference. This moves them to the
// event loop, where Node-API 10 runs them.
#include <node_api.h>

extern "C" napi_status NAPI_CDECL node_api_post_finalizer(napi_env, napi_finalize, void* data, void* hint);

static void NAPI_CDECL defer_finalizer(napi_env env, void* data, void* finalizer) {
  node_api_post_finalizer(env, reinterpret_cast<napi_finalize>(finalizer), data, nullptr);
}

// The real finalizer travels as the hint, which node-addon-api leaves unused.
#define napi_wrap(env, object, data, finalizer, hint, result) \
  napi_wrap(env, object, data, defer_finalizer, reinterpret_cast<void*>(finalizer), result)
