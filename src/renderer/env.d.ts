declare module '*.css'

interface Window {
  errand: import('../shared/commands.ts').Bridge
}
