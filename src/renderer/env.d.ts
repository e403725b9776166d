declare module '*.css'

interface Window {
  errand: import('../shared/bridge.ts').Bridge
}
