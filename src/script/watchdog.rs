//! Stops a script that runs too long.
//!
//! A standing interrupt callback would be called at every loop and call, which about halves a script's
//! speed. So the callback is unhooked, and a background thread hooks it back when one call overruns.

use std::ffi::c_void;
use std::sync::atomic::{AtomicPtr, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

use mlua::Lua;

pub(crate) const TIME_LIMIT: Duration = Duration::from_secs(5);
const TICK: Duration = Duration::from_millis(100);

static WATCHED: Mutex<Vec<WatchedVm>> = Mutex::new(Vec::new());

struct WatchedVm {
    shared: Arc<Shared>,
    last_seen: u64,
    /// Counted in ticks rather than read off a clock, so that a suspended laptop is no overrun.
    stuck_for: Duration,
}

struct Shared {
    /// Goes up on entering and on leaving the script, so it is odd while the script runs.
    crossings: AtomicU64,
    /// Where the VM keeps its interrupt callback, and that callback.
    slot: AtomicPtr<*mut c_void>,
    callback: AtomicPtr<c_void>,
}

#[allow(unsafe_code, reason = "Luau's way to interrupt from another thread; the gain is in docs/performance.md")]
impl Shared {
    fn hook(&self, callback: *mut c_void) -> *mut c_void {
        // SAFETY: `slot` is the aligned, pointer-sized `interrupt` field of a VM that `Watchdog` keeps alive
        // for as long as this is reachable. Luau documents that field as safe to set from any thread, and
        // it is only ever set to null or to the callback that was there.
        unsafe { AtomicPtr::from_ptr(self.slot.load(Ordering::Relaxed)) }.swap(callback, Ordering::Relaxed)
    }

    fn of(lua: &Lua) -> mlua::Result<Self> {
        let mut slot = std::ptr::null_mut();
        // SAFETY: the closure only takes the address of a field of the live VM, and leaves its stack alone.
        unsafe {
            lua.exec_raw::<()>((), |state| slot = (&raw mut (*mlua::ffi::lua_callbacks(state)).interrupt).cast())?
        };
        Ok(Self { crossings: AtomicU64::new(0), slot: AtomicPtr::new(slot), callback: AtomicPtr::default() })
    }
}

fn watched() -> MutexGuard<'static, Vec<WatchedVm>> {
    WATCHED.lock().unwrap_or_else(PoisonError::into_inner)
}

fn patrol() {
    loop {
        std::thread::sleep(TICK);
        for vm in watched().iter_mut() {
            let crossings = vm.shared.crossings.load(Ordering::Relaxed);
            let stuck = crossings % 2 == 1 && crossings == std::mem::replace(&mut vm.last_seen, crossings);
            vm.stuck_for = if stuck { vm.stuck_for + TICK } else { Duration::ZERO };
            if vm.stuck_for >= TIME_LIMIT {
                vm.shared.hook(vm.shared.callback.load(Ordering::Relaxed));
            }
        }
    }
}

pub(crate) struct Watchdog {
    shared: Arc<Shared>,
    _keeps_slot_alive: Lua,
}

impl Watchdog {
    /// Watches `lua`. `message` words the error, given the VM as it stands when it is stopped.
    pub fn new(lua: &Lua, message: impl Fn(&Lua) -> String + 'static) -> mlua::Result<Self> {
        static PATROL: Once = Once::new();
        PATROL.call_once(|| drop(std::thread::spawn(patrol)));
        let shared = Arc::new(Shared::of(lua)?);
        lua.set_interrupt(move |lua| Err(mlua::Error::runtime(message(lua))));
        shared.callback.store(shared.hook(std::ptr::null_mut()), Ordering::Relaxed);
        watched().push(WatchedVm { shared: shared.clone(), last_seen: 0, stuck_for: Duration::ZERO });
        Ok(Self { shared, _keeps_slot_alive: lua.clone() })
    }

    #[inline]
    pub fn time<T>(&self, call: impl FnOnce() -> mlua::Result<T>) -> mlua::Result<T> {
        let entered = self.shared.crossings.load(Ordering::Relaxed) + 1;
        self.shared.crossings.store(entered, Ordering::Relaxed);
        let result = call();
        self.shared.crossings.store(entered + 1, Ordering::Relaxed);
        if result.is_err() {
            let _no_patrol_meanwhile = watched();
            self.shared.hook(std::ptr::null_mut());
        }
        result
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        watched().retain(|vm| !Arc::ptr_eq(&vm.shared, &self.shared));
    }
}
