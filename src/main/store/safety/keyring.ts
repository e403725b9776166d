import { safeStorage } from 'electron'
import type { Keyring } from './login-store.ts'

export const systemKeyring: Keyring = {
  get isAvailable(): boolean {
    // With no keyring, Linux falls back on a key that is the same on every computer.
    const hasFixedKey = process.platform === 'linux' && safeStorage.getSelectedStorageBackend() === 'basic_text'
    return !hasFixedKey && safeStorage.isEncryptionAvailable()
  },
  encrypt: (text) => safeStorage.encryptString(text),
  decrypt: (bytes) => safeStorage.decryptString(bytes),
}
