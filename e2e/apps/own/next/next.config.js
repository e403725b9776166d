import path from 'node:path'

// The framework is installed two folders up.
export default { turbopack: { root: path.join(import.meta.dirname, '..', '..') } }
