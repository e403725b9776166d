import { app, utilityProcess } from 'electron'
import type { Device } from './protocol.ts'
import type { WorkerProcess } from './runner.ts'
import workerPath from './worker.ts?modulePath'

export async function startWorker(modelPath: string, device: Device): Promise<WorkerProcess> {
  await app.whenReady()
  const worker = utilityProcess.fork(workerPath, [modelPath, device], { serviceName: 'Errand model' })
  // `kill` does nothing until the process has spawned.
  await new Promise<void>((resolve, reject) => {
    worker.once('spawn', resolve)
    worker.once('exit', () => reject(new Error('Could not start the process for the local model. Try again.')))
  })
  return worker
}
