//! Errors as HTTP gives them.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

use crate::protocol::{Error, ErrorCode, Message};

pub struct HttpError(pub StatusCode, pub Error);

pub fn not_found() -> HttpError {
    Error::new(ErrorCode::NotFound, "there is nothing at this address").into()
}

pub fn wrong_method() -> HttpError {
    let error = Error::new(ErrorCode::BadMessage, "this route does not take that method");
    HttpError(StatusCode::METHOD_NOT_ALLOWED, error)
}

pub fn status(error: &Error) -> StatusCode {
    match error.code {
        ErrorCode::NoSuchRoom | ErrorCode::NotFound => StatusCode::NOT_FOUND,
        ErrorCode::WrongPhase => StatusCode::CONFLICT,
        ErrorCode::Contradiction => StatusCode::UNPROCESSABLE_ENTITY,
        ErrorCode::RateLimited => StatusCode::TOO_MANY_REQUESTS,
        ErrorCode::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
        _ => StatusCode::BAD_REQUEST,
    }
}

impl<E: Into<Error>> From<E> for HttpError {
    fn from(cause: E) -> Self {
        let error = cause.into();
        Self(status(&error), error)
    }
}

impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        let Self(status, error) = self;
        let retry = error.retry_ms.map(|ms| [(header::RETRY_AFTER, ms.div_ceil(1000))]);
        (status, retry, axum::Extension(error.clone()), axum::Json(Message::Error(error)))
            .into_response()
    }
}
