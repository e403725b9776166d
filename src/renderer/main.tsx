// The shared styles come first, so that a feature's own rules win over them.
import './ui/tokens.css'
import './ui/base.css'
import './ui/ui.css'
import './ui/controls/controls.css'
import './ui/floating/floating.css'
import './ui/screens/screen.css'
import { createRoot } from 'react-dom/client'
import { App } from './app/App.tsx'
import { connect } from './app/connect.ts'

connect()
createRoot(document.getElementById('root')!).render(<App />)
