//! Files, streams and archives, cut into chunks of records.
