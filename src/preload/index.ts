import { contextBridge, ipcRenderer, webUtils, type IpcRendererEvent } from 'electron'
import type { Notices } from '../shared/bridge.ts'
import type { Bridge, CommandInput, WindowCommand, CommandResult } from '../shared/commands.ts'

/** A failure travels as a value, because Electron wraps a thrown error's message in words of its own. */
type Reply<Value> = { value: Value } | { error: string }

const bridge: Bridge = {
  async call<Name extends WindowCommand>(name: Name, input: CommandInput<Name>): Promise<CommandResult<Name>> {
    const reply: Reply<CommandResult<Name>> = await ipcRenderer.invoke('errand:call', name, input)
    if ('error' in reply) throw new Error(reply.error)
    return reply.value
  },

  pathOf: (file) => webUtils.getPathForFile(file),

  on<Name extends keyof Notices>(name: Name, listener: (notice: Notices[Name]) => void): () => void {
    const channel = `errand:${name}`
    // The event stays on this side: its `sender` is the whole of ipcRenderer.
    const forward = (_event: IpcRendererEvent, notice: Notices[Name]): void => listener(notice)
    ipcRenderer.on(channel, forward)
    return () => void ipcRenderer.removeListener(channel, forward)
  },
}

contextBridge.exposeInMainWorld('errand', bridge)
