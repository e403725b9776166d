import { Plus } from 'lucide-react'
import { useId, useRef, type KeyboardEvent, type ReactNode } from 'react'
import type { LineProblem } from '../../../shared/routines/routine.ts'
import { EXAMPLE_STEPS } from '../../../shared/routines/examples.ts'
import { Menu } from '../../ui/floating/Menu.tsx'
import { SettingsSection } from '../../ui/screens/SettingsSection.tsx'

interface Props {
  steps: string
  problems: LineProblem[]
  onChange: (steps: string) => void
}

const PLACEHOLDER = 'Open https://example.com\nType "{city}" into "City"\nClick "Show forecast"\nRead "Tomorrow: …"'

/** The spaces in front of a step that follows this text. */
function indentAfter(text: string): string {
  const line = text.slice(text.lastIndexOf('\n') + 1)
  return line.trim() ? /^\s*/.exec(line)![0] + (/^\s*[^#\s].*:\s*$/.test(line) ? '  ' : '') : ''
}

export function StepsField({ steps, problems, onChange }: Props): ReactNode {
  const field = useRef<HTMLTextAreaElement>(null)
  const problemsId = useId()
  const lines = steps.split('\n')

  function select(start: number, length: number): void {
    field.current?.focus()
    field.current?.setSelectionRange(start, start + length)
  }

  function goTo(line: number): void {
    select(lines.slice(0, line - 1).join('\n').length + (line > 1 ? 1 : 0), lines[line - 1]?.length ?? 0)
  }

  /** Adds the step below the cursor's line, and selects its first value for the user to replace. */
  function add(example: string): void {
    const end = steps.indexOf('\n', field.current!.selectionEnd || steps.length)
    const [before, after] = end < 0 ? [steps, ''] : [steps.slice(0, end), steps.slice(end)]
    const lead = before === '' || before.endsWith('\n') ? before : `${before}\n`
    const added = example.replace(/^/gm, indentAfter(before))
    onChange(lead + added + after)
    const value = /(?<=")[^"]+|https\S+/.exec(added)
    setTimeout(() => select(lead.length + (value?.index ?? added.length), value?.[0].length ?? 0))
  }

  /** A new line stays in its loop or condition. It is typed as the browser's own edit, so that Undo takes it back. */
  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    const { key, ctrlKey, metaKey, nativeEvent, currentTarget } = event
    const indent = indentAfter(steps.slice(0, currentTarget.selectionStart))
    if (key !== 'Enter' || ctrlKey || metaKey || nativeEvent.isComposing || !indent) return
    event.preventDefault()
    document.execCommand('insertText', false, `\n${indent}`)
  }

  const examples = Object.entries(EXAMPLE_STEPS).map(([label, group]) => ({
    label,
    items: group.map((example) => ({ label: example.replace(/\n */g, ' '), onSelect: () => add(example) })),
  }))
  const adder = (
    <Menu items={examples}>
      <button type="button" className="button small">
        <Plus /> Add a step
      </button>
    </Menu>
  )
  return (
    <SettingsSection
      title="Steps"
      description="One a line. A word in {braces} is a parameter. Indent the steps of a loop or a condition."
      action={adder}
    >
      <div className="steps-field">
        {/* This copy behind the field wraps as it does, and carries the line numbers and error marks. */}
        <ol aria-hidden>
          {lines.map((line, index) => (
            <li key={index} data-wrong={problems.some((problem) => problem.line === index + 1)}>
              <span>{line || ' '}</span>
            </li>
          ))}
        </ol>
        <textarea
          ref={field}
          aria-label="Steps"
          aria-invalid={problems.length > 0}
          aria-describedby={problemsId}
          spellCheck={false}
          placeholder={PLACEHOLDER}
          value={steps}
          onKeyDown={onKeyDown}
          onChange={(event) => onChange(event.target.value)}
        />
      </div>
      <ul id={problemsId} className="step-problems" aria-label="Problems" aria-live="polite">
        {problems.map(({ line, message }, index) => (
          <li key={index}>
            <button type="button" onClick={() => goTo(line)}>
              <strong>Line {line}</strong> {message}
            </button>
          </li>
        ))}
      </ul>
    </SettingsSection>
  )
}
