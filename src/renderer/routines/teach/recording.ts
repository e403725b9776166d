import { clip } from '../../../shared/text/strings.ts'
import { toast } from '../../state/toast.ts'
import { openScreen, showPage } from '../../state/window.ts'
import { confirm } from '../../ui/floating/confirm.tsx'
import { NEW_ROUTINE, useEdits } from '../editor/edits.ts'
import { showRun } from '../running.ts'

export async function startRecording(): Promise<void> {
  const description = 'You have a new routine that is not saved. The recording will take its place.'
  const hasDraft = Boolean(useEdits.getState()[NEW_ROUTINE]?.steps?.trim())
  if (hasDraft && !(await confirm({ title: 'Record another routine?', description, action: 'Record' }))) return
  await window.errand.call('startRecording', undefined)
  showPage()
}

export async function pointAtResult(): Promise<void> {
  const shows = await window.errand.call('pointAtResult', undefined)
  if (shows) toast(`The routine will read this. Now it is: ${clip(shows, 60)}`)
}

export async function finishRepair(taskId: string): Promise<void> {
  showRun(await window.errand.call('finishRepair', { taskId }))
  toast('The routine has learned the step.')
}

/** The steps open in the editor, where they can be tried before they are saved. */
export async function finishRecording(): Promise<void> {
  useEdits.setState({ [NEW_ROUTINE]: await window.errand.call('finishRecording', undefined) })
  openScreen('routines', NEW_ROUTINE)
}
