import { fromNpm } from '../../apps/support/install.js'

export const packages = fromNpm('widgets-held-out', {
  '@mantine/core': '9.9.1',
  '@mantine/dates': '9.9.1',
  '@mantine/hooks': '9.9.1',
  '@shoelace-style/shoelace': '2.20.1',
  dayjs: '1.11.23',
  esbuild: '0.28.2',
  ol: '10.11.0',
  react: '19.3.1',
  'react-dom': '19.3.1',
  'react-select': '5.10.2',
  slate: '0.147.7',
  'slate-dom': '0.147.3',
  'slate-react': '0.146.1',
  'tabulator-tables': '6.7.1',
  vue: '3.5.49',
  vuetify: '4.4.0',
})
