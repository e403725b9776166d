// Runs in the frames of a tab that has slept, and puts their sessionStorage back before their own scripts read it.
import { ipcRenderer } from 'electron'
import { SESSION_STORAGE_CHANNEL, type StoredItems } from '../shared/page/session-storage.ts'

for (const [key, value] of ipcRenderer.sendSync(SESSION_STORAGE_CHANNEL) as StoredItems)
  sessionStorage.setItem(key, value)
