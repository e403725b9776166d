// ESM entry: Electron holds back 'ready' until this top-level await settles, so the
// app's own pre-ready calls (registerSchemesAsPrivileged, setPath, appendSwitch) are in time.
import loader from './main.cjs'
try {
  await loader.load()
} catch (error) {
  loader.fail(error)
}
