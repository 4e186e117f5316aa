//! Reads files that carry the version of their format.

use lab_text::language::tr;

/// Stored JSON, whose `format_version` must be no newer than `known`.
pub fn parse_versioned<T: serde::de::DeserializeOwned>(bytes: &[u8], known: u64) -> Result<T, String> {
    let json: serde_json::Value = serde_json::from_slice(bytes).map_err(|error| error.to_string())?;
    if let Some(newer) = json["format_version"].as_u64().filter(|&version| version > known) {
        return Err(tr!(
            "it has format version {newer}, from a newer lab; upgrade to read it",
            "新しい lab の形式（バージョン {newer}）で書かれています。読むには lab を更新してください"
        ));
    }
    serde_json::from_value(json).map_err(|error| error.to_string())
}
