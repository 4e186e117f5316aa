//! The functions that the lab's Luau calls through Luau's own C interface.
//!
//! A call through `mlua` costs about four times as much, and it has no way to reach a closure's upvalues.
#![allow(unsafe_code, reason = "measured in docs/performance.md")]

use std::cell::RefCell;
use std::ffi::c_int;

use lab_engine::Stream;
use mlua::ffi::{self, lua_State};
use mlua::{Lua, Table};

thread_local! {
    /// The streams of the game that this thread's VM plays unattended.
    static STREAMS: RefCell<Vec<Stream>> = const { RefCell::new(Vec::new()) };
}

/// A number in [0, 1).
#[inline]
pub(crate) fn uniform(bits: u64) -> f64 {
    (bits >> 11) as f64 / (1u64 << 53) as f64
}

/// Chance comes first, then each seat's.
pub(crate) fn lend_streams(streams: impl Iterator<Item = Stream>) {
    STREAMS.with_borrow_mut(|lent| {
        lent.clear();
        lent.extend(streams);
    });
}

/// Puts them in `lent`, which no script can reach.
pub(crate) fn lend(lua: &Lua, lent: &Table) -> mlua::Result<()> {
    let natives: [(&str, ffi::lua_CFunction); 4] =
        [("random", random), ("refill", refill), ("get_upvalue", get_upvalue), ("set_upvalue", set_upvalue)];
    for (name, native) in natives {
        // SAFETY: each checks the types of its arguments, raises no error, and needs at most two slots of the stack.
        lent.set(name, unsafe { lua.create_c_function(native) }?)?;
    }
    Ok(())
}

/// `random(seed, draw)`: the number that a seed gives at this draw.
unsafe extern "C-unwind" fn random(state: *mut lua_State) -> c_int {
    // SAFETY: Luau calls it with a live state, and gives 0 for an argument that is no number.
    unsafe {
        let (seed, draw) = (ffi::lua_tonumber(state, 1), ffi::lua_tonumber(state, 2) as u32);
        let bits = xxhash_rust::xxh3::xxh3_64_with_seed(&draw.to_le_bytes(), seed.to_bits());
        ffi::lua_pushnumber(state, uniform(bits));
    }
    1
}

/// `refill(stream, numbers)`: fills a buffer from a lent stream, which is counted from 1.
unsafe extern "C-unwind" fn refill(state: *mut lua_State) -> c_int {
    let mut length = 0;
    // SAFETY: Luau calls it with a live state, and gives null for an argument that is no buffer.
    let (stream, bytes) = unsafe { (ffi::lua_tonumber(state, 1) as usize, ffi::lua_tobuffer(state, 2, &mut length)) };
    if bytes.is_null() {
        return 0;
    }
    // SAFETY: the buffer is on the stack, so it lives, and no Luau runs meanwhile.
    let bytes = unsafe { std::slice::from_raw_parts_mut(bytes.cast::<u8>(), length) };
    STREAMS.with_borrow_mut(|streams| {
        if let Some(lent) = streams.get_mut(stream.wrapping_sub(1)) {
            let mut stream = lent.clone();
            bytes.as_chunks_mut().0.fill_with(|| uniform(stream.bits()).to_le_bytes());
            *lent = stream;
        }
    });
    0
}

/// `get_upvalue(closure, index)`: its value and `true`, or nothing past the last.
unsafe extern "C-unwind" fn get_upvalue(state: *mut lua_State) -> c_int {
    // SAFETY: Luau calls it with a live state, and gives null for what is no closure or no upvalue.
    unsafe {
        if ffi::lua_getupvalue(state, 1, ffi::lua_tonumber(state, 2) as c_int).is_null() {
            return 0;
        }
        ffi::lua_pushboolean(state, 1);
    }
    2
}

/// `set_upvalue(closure, index, value)`.
unsafe extern "C-unwind" fn set_upvalue(state: *mut lua_State) -> c_int {
    // SAFETY: as above. The value is on top of the stack, and the driver only puts back one that the upvalue has had.
    unsafe {
        ffi::lua_settop(state, 3);
        ffi::lua_setupvalue(state, 1, ffi::lua_tonumber(state, 2) as c_int);
    }
    0
}
