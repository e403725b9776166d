import {
  Accordion,
  Checkbox,
  ContextMenu,
  Dialog,
  DropdownMenu,
  RadioGroup,
  Select,
  Slider,
  Switch,
  Tabs,
} from 'radix-ui'
import { numbered, WOODS } from '../support/data.js'
import { showComponents, useReported } from '../support/react.jsx'

// Radix has no styles of its own.
document.head.innerHTML += `<style>
  [role='listbox'], [role='menu'], [role='dialog'] { background: white; border: 1px solid; padding: 4px }
  [role='dialog'] { position: fixed; top: 30%; left: 30% }
  [role='switch'], [role='checkbox'], [role='radio'] { width: 24px; height: 24px }
  [data-state='checked'] { background: lightblue }
  [data-highlighted] { background: lavender }
  [role='slider'] { display: block; width: 20px; height: 20px; background: navy }
</style>`

const valued = ({ value, onChange }) => ({ value, onValueChange: onChange })
const ticked = ({ value, onChange }) => ({ checked: value, onCheckedChange: onChange })

const Choice = ({ label, held, labels, ...props }) => (
  <div>
    <label htmlFor={label}>{label}</label>{' '}
    <Select.Root {...valued(held)} {...props}>
      <Select.Trigger id={label}>
        <Select.Value />
      </Select.Trigger>
      <Select.Portal>
        <Select.Content position="popper" style={{ maxHeight: 240 }}>
          <Select.Viewport>
            {labels.map((each) => (
              <Select.Item key={each} value={each} disabled={each === 'Teak'}>
                <Select.ItemText>{each}</Select.ItemText>
              </Select.Item>
            ))}
          </Select.Viewport>
        </Select.Content>
      </Select.Portal>
    </Select.Root>
  </div>
)

const Selects = () => (
  <>
    <Choice label="Wood" held={useReported('wood', 'Ash')} labels={WOODS} />
    <Choice label="Finish" held={useReported('finish', 'Ash')} labels={WOODS} disabled />
    <Choice label="Depot" held={useReported('depot', 'Depot 1')} labels={numbered('Depot', 120)} />
  </>
)

const Toggle = ({ as: Control = Switch.Root, label, initial = false, ...props }) => (
  <label>
    <Control {...ticked(useReported(label.toLowerCase(), initial))} {...props} /> {label}
  </label>
)

function Controls() {
  const volume = useReported('volume', [30], ([value]) => value)
  return (
    <>
      <Toggle label="Alerts" initial />
      <Toggle label="Backups" />
      <Toggle label="Audit" disabled />
      <Toggle label="Terms" as={Checkbox.Root} />
      <RadioGroup.Root aria-label="Delivery" {...valued(useReported('delivery', 'Post'))}>
        <label>
          <RadioGroup.Item value="Post" /> Post
        </label>
        <label>
          <RadioGroup.Item value="Courier" /> Courier
        </label>
      </RadioGroup.Root>
      <Slider.Root
        {...valued(volume)}
        style={{ position: 'relative', display: 'flex', height: 20, background: 'silver' }}
      >
        <Slider.Thumb aria-label="Volume" />
      </Slider.Root>
    </>
  )
}

function Menus() {
  const { onChange: run } = useReported('ran', null)
  const grid = useReported('grid', false)
  const { onChange: setOpen } = useReported('isOpen', false)
  const item = (Menu, label) => (
    <Menu.Item disabled={label === 'Print'} onSelect={() => run(label)}>
      {label}
    </Menu.Item>
  )
  return (
    <>
      <DropdownMenu.Root onOpenChange={setOpen}>
        <DropdownMenu.Trigger>File</DropdownMenu.Trigger>
        <DropdownMenu.Content>
          {item(DropdownMenu, 'Duplicate')}
          {item(DropdownMenu, 'Print')}
          <DropdownMenu.CheckboxItem {...ticked(grid)}>Show grid</DropdownMenu.CheckboxItem>
          <DropdownMenu.Sub>
            <DropdownMenu.SubTrigger>Export</DropdownMenu.SubTrigger>
            <DropdownMenu.SubContent>{item(DropdownMenu, 'As CSV')}</DropdownMenu.SubContent>
          </DropdownMenu.Sub>
        </DropdownMenu.Content>
      </DropdownMenu.Root>
      <ContextMenu.Root onOpenChange={setOpen}>
        <ContextMenu.Trigger asChild>
          <button>report.txt</button>
        </ContextMenu.Trigger>
        <ContextMenu.Content>{item(ContextMenu, 'Rename')}</ContextMenu.Content>
      </ContextMenu.Root>
    </>
  )
}

function Panels() {
  const dialog = useReported('isOpen', false)
  return (
    <>
      <Tabs.Root {...valued(useReported('tab', 'Orders'))}>
        <Tabs.List>
          <Tabs.Trigger value="Orders">Orders</Tabs.Trigger>
          <Tabs.Trigger value="Returns">Returns</Tabs.Trigger>
        </Tabs.List>
        <Tabs.Content value="Orders">12 orders</Tabs.Content>
        <Tabs.Content value="Returns">3 returns</Tabs.Content>
      </Tabs.Root>
      <Accordion.Root type="single" {...valued(useReported('section', ''))}>
        <Accordion.Item value="Shipping">
          <Accordion.Trigger>Shipping</Accordion.Trigger>
          <Accordion.Content>Ships in 4 days</Accordion.Content>
        </Accordion.Item>
      </Accordion.Root>
      <Dialog.Root open={dialog.value} onOpenChange={dialog.onChange}>
        <Dialog.Trigger>Options</Dialog.Trigger>
        <Dialog.Content aria-describedby={undefined}>
          <Dialog.Title>Options</Dialog.Title>
          <Choice label="Wood" held={useReported('wood', 'Ash')} labels={WOODS} />
          <Dialog.Close>Close</Dialog.Close>
        </Dialog.Content>
      </Dialog.Root>
    </>
  )
}

void showComponents({ selects: Selects, controls: Controls, menus: Menus, panels: Panels })
