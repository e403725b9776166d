import { openScreen, showPage } from '../../state/window.ts'
import { confirm } from '../../ui/floating/confirm.tsx'
import { NEW_ROUTINE, useEdits } from '../editor/edits.ts'

export async function startRecording(): Promise<void> {
  const description = 'You have a new routine that is not saved. The recording will take its place.'
  const hasDraft = Boolean(useEdits.getState()[NEW_ROUTINE]?.steps?.trim())
  if (hasDraft && !(await confirm({ title: 'Record another routine?', description, action: 'Record' }))) return
  await window.errand.call('startRecording', undefined)
  showPage()
}

/** The steps open in the editor, where they can be tried before they are saved. */
export async function finishRecording(): Promise<void> {
  useEdits.setState({ [NEW_ROUTINE]: await window.errand.call('finishRecording', undefined) })
  openScreen('routines', NEW_ROUTINE)
}
