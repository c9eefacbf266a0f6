mod making;
mod moving;
mod solving;
mod support;
