import { useEffect, useState, type ComponentType, type ReactNode } from 'react'

/** A component whose code is loaded when it first shows. React's own `lazy` would then hold it back for 300 ms. */
export function onDemand<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  let known: ComponentType<Props> | undefined
  return function OnDemand(props: Props): ReactNode {
    const [{ Loaded, failure }, setState] = useState<{ Loaded?: typeof known; failure?: unknown }>({ Loaded: known })
    useEffect(() => {
      if (Loaded) return
      load().then(
        (component) => setState({ Loaded: (known = component) }),
        (error: unknown) => setState({ failure: error }),
      )
    }, [Loaded])
    if (failure) throw failure
    return Loaded && <Loaded {...props} />
  }
}
