import type { ReactNode } from 'react'

export function ErrorMessage({ message }: { message: string | undefined }): ReactNode {
  if (message === undefined) return null
  return (
    <p className="error-message" role="alert">
      {message}
    </p>
  )
}
