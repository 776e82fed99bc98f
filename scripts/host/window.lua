---@meta host.window

---The window and the player's devices. There is at most one window.
local window = {}

---@class WindowMode
---@field title string
---@field width integer when not fullscreen, in the desktop's units; shrunk to fit the desktop
---@field height integer
---@field fullscreen? boolean
---@field vsync? boolean

---Keys, mouse buttons ("Mouse1" is the left, "Mouse2" the right) and gamepad buttons ("Pad A") are
---all keys. A keyboard's are named by position, as on a US keyboard.
---@alias EventKind
---| "quit"
---| "down" # key
---| "repeat" # key
---| "up" # key
---| "axis" # "leftx", "lefty", "rightx", "righty", "lefttrigger" or "righttrigger"; -1 to 1
---| "motion" # x and y in pixels; dx and dy in the mouse's own counts
---| "wheel" # notches, positive away from the player
---| "text" # what was typed
---| "drop" # a file's path
---| "focus"
---| "blur"
---| "unplug" # a gamepad has gone

---Connects to the display. SDL's stand-ins for one count only when SDL_VIDEODRIVER names them.
---@return boolean? connected
---@return string? why
function window.connect() end

---@param mode WindowMode
---@param presentation? "best"|"surface"|"texture" shared memory, or an upload to the graphics card
---@return boolean? opened
---@return string? why
function window.open(mode, presentation) end

function window.close() end

---Applies what differs from the mode given last.
---@param mode WindowMode
function window.change(mode) end

---@return integer width
---@return integer height
function window.desktop() end

---The texture to draw the next frame into, as large as the window is in pixels. Its contents are
---undefined.
---@return Texture
function window.frame() end

---Shows the frame. With vsync, returns no more often than the display refreshes.
function window.present() end

---The next waiting event, if there is one.
---@return EventKind? kind
---@return any ...
function window.poll() end

---Queues an event as if a device had sent it.
---@param kind EventKind
---@param ... any
function window.push(kind, ...) end

---Hides the pointer and reports only its motion, for looking around.
---@param captured boolean
function window.capture_mouse(captured) end

---Turns "text" events, and any input method, on or off.
---@param accepted boolean
function window.accept_text(accepted) end

---Starts looking for gamepads, which can take a while.
function window.use_gamepads() end

---What is printed on a key in the player's layout: "W" is "Z" on a French keyboard.
---@param key string
---@return string
function window.key_label(key) end

---@return string
function window.clipboard() end

return window
