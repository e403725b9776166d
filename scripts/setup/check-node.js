// Imported first by every entry point, so that an old Node gets this message and not a stack trace.
const [major, minor] = process.versions.node.split('.').map(Number)

// Electron's installer and Vite require() ES modules, which Node 21 and early 22 cannot do.
const isSupported = major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)

if (!isSupported) {
  const needed = major > 20 ? '22.12 or newer (or 20.19)' : '20.19 or newer'
  console.error(`Errand needs Node ${needed}, and this is ${process.versions.node}. Get it from https://nodejs.org.`)
  process.exit(1)
}
