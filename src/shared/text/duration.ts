import { count } from './strings.ts'

export function formatDuration(milliseconds: number): string {
  const seconds = Math.max(1, Math.round(milliseconds / 1000))
  if (seconds < 60) return `${seconds} s`
  return seconds % 60 === 0 ? count(seconds / 60, 'minute') : `${Math.floor(seconds / 60)} min ${seconds % 60} s`
}
